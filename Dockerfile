# Elements, and Caddy to stand in front of it. compose.yaml runs each in a container of its own.
FROM debian:trixie-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates caddy python3-venv \
    && rm -r /var/lib/apt/lists

COPY pyproject.toml README.md LICENSE /opt/source/
COPY src /opt/source/src
RUN python3 -m venv /opt/elements \
    && /opt/elements/bin/pip install --no-cache-dir '/opt/source[postgresql,push]' \
    && ln -s /opt/elements/bin/elements /usr/local/bin/elements

COPY Caddyfile /etc/caddy/Caddyfile
RUN chmod 644 /etc/caddy/Caddyfile \
    && useradd --uid 8616 --no-create-home --home-dir /data elements \
    && install --directory --owner elements --group elements /data

USER elements
WORKDIR /data
ENV ELEMENTS_HOME=/data ELEMENTS_HOST=0.0.0.0 ELEMENTS_PORT=8616
VOLUME /data
EXPOSE 8616
HEALTHCHECK --interval=30s --start-period=2m CMD ["python3", "-c", "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"ELEMENTS_PORT\"]}/healthz', timeout=10)"]
CMD ["elements", "serve"]
