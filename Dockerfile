# The site, serving each campaign in /data. docs/hosting.md has the steps.
ARG BASE=docker.io/library/python:3.13-slim
FROM ${BASE}

COPY . /source
RUN python3 -m venv /opt/campaign \
    && /opt/campaign/bin/pip install --no-cache-dir "/source[web]" \
    && rm -r /source \
    && useradd --uid 1000 campaign \
    && install --directory --owner campaign /data

ENV PATH=/opt/campaign/bin:$PATH
USER campaign
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["campaign", "serve", "/data", "--host", "0.0.0.0"]
