# One image serves the dispatcher and the workers, because previews need the same toolchains as checks.
# Both base images must be Debian's kind.
ARG PYTHON_IMAGE=python:3.11-slim-bookworm
ARG NODE_IMAGE=node:22-bookworm-slim

FROM ${NODE_IMAGE} AS node

FROM ${PYTHON_IMAGE} AS toolchains
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
 && ln -s ../lib/node_modules/npm/bin/npx-cli.js /usr/local/bin/npx

FROM toolchains AS build
ARG PIP_INDEX_URL
ARG NPM_CONFIG_REGISTRY
WORKDIR /source
COPY frontend/package.json frontend/package-lock.json frontend/.npmrc frontend/
RUN npm ci --prefix frontend --ignore-scripts
COPY pyproject.toml requirements.lock ./
RUN python3 -m venv /opt/gatecrew \
 && python3 -c 'import sys, tomllib; print(*tomllib.load(sys.stdin.buffer)["project"]["dependencies"], sep="\n")' \
    <pyproject.toml >dependencies.txt \
 && /opt/gatecrew/bin/pip install --quiet --constraint requirements.lock --requirement dependencies.txt
COPY . .
RUN /opt/gatecrew/bin/pip install --quiet --no-deps .

FROM toolchains
# PostgreSQL and Redis are here as projects' test services.
ARG EXTRA_PACKAGES=""
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    ca-certificates git openssh-client postgresql redis-server ${EXTRA_PACKAGES} \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home gatecrew \
 && install -d -o gatecrew -g gatecrew /data /secrets/database /secrets/broker /secrets/dispatcher /secrets/worker \
 && ln -s /opt/gatecrew/bin/gatecrew /usr/local/bin/gatecrew
COPY --from=build /opt/gatecrew /opt/gatecrew
COPY deploy/generate_secrets.py /opt/gatecrew/
USER gatecrew
WORKDIR /data
ENV GATECREW_HOME=/data
CMD ["gatecrew", "serve", "--host", "0.0.0.0"]
