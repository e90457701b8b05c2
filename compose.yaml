# A server on the internet, with HTTPS. docs/evening.md has the steps.
#
#   echo DOMAIN=elements.club.example > .env
#   docker compose up --detach --build
#
# Any other setting, such as ELEMENTS_PUSH_CONTACT, goes into .env too.
name: elements

x-service: &service
  build: .
  restart: unless-stopped
  init: true
  logging:
    driver: local # It drops old lines, which the default does not.

services:
  elements:
    <<: *service
    env_file: .env
    environment:
      ELEMENTS_PUBLIC_URL: https://${DOMAIN:?Write DOMAIN=your.domain into the file .env}/
      # No port of this container is published, so whatever reaches it has come through Caddy.
      ELEMENTS_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data

  caddy:
    <<: *service
    command: caddy run --config /etc/caddy/Caddyfile
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - 80:80
      - 443:443
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0 # So that those ports need no root.
    healthcheck:
      disable: true
    volumes:
      - certificates:/data

volumes:
  data:
  certificates:
