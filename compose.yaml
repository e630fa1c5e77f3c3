# A club behind Caddy, for HTTPS. See docs/hosting.md.
name: papayoo

services:
  club:
    build:
      context: .
      dockerfile: Containerfile
    command: ["serve", "--host", "0.0.0.0", "--behind-proxy", "--set-up-at", "https://${DOMAIN}"]
    environment:
      PAPAYOO_LANG: ${PAPAYOO_LANG:-en}
    volumes:
      - club:/data
    cap_drop: [ALL]
    restart: unless-stopped

  caddy:
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN:?put the name of your site in .env, as DOMAIN=scores.example.org}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./packaging/container/Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    depends_on: [club]
    restart: unless-stopped

volumes:
  club:
  certificates:
