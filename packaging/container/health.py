"""The image's health check: the server on the given port has its club, or is waiting for set-up."""

import http.client
import sys
from contextlib import closing
from http import HTTPStatus


def ask(path: str) -> tuple[int, bytes]:
    with closing(http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]), timeout=5)) as line:
        line.request("GET", path)
        response = line.getresponse()
        return response.status, response.read()


try:
    # Some hosts send no visitor to an unhealthy server, and then nobody could set it up.
    if ask("/set-up")[0] == HTTPStatus.FORBIDDEN:
        sys.exit()
    status, body = ask("/api/v1/health")
except OSError as error:
    sys.exit(str(error))
sys.exit(0 if status == HTTPStatus.OK else body.decode())
