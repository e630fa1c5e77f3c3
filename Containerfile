FROM docker.io/library/python:3.11-slim-bookworm

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && rm -r /src \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data papayoo \
    && install -d -o papayoo -g papayoo -m 750 /data

USER 10001:10001
WORKDIR /data
VOLUME /data
ENV PAPAYOO_DB=/data/club.db
EXPOSE 8250

COPY packaging/container/health.py /usr/local/lib/papayoo-health.py
HEALTHCHECK --interval=30s --timeout=15s --start-period=30s \
    CMD ["python", "/usr/local/lib/papayoo-health.py", "8250"]

ENTRYPOINT ["papayoo-league"]
CMD ["serve", "--host", "0.0.0.0", "--set-up-at", "http://localhost:8250"]
