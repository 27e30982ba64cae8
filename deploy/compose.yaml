# docker compose up --detach --scale worker=3; see docs/deployment.md.
name: gatecrew

x-gatecrew: &gatecrew
  image: ${GATECREW_IMAGE:-gatecrew:local}
  pull_policy: never
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  environment: &environment
    GATECREW_SECRETS: /run/secrets

x-health: &health
  interval: 5s
  timeout: 10s
  retries: 12
  start_period: 60s

services:
  secrets:
    <<: *gatecrew
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      args: [PYTHON_IMAGE, NODE_IMAGE, EXTRA_PACKAGES, PIP_INDEX_URL, NPM_CONFIG_REGISTRY]
    command: [python3, /opt/gatecrew/generate_secrets.py]
    restart: "no"
    network_mode: none
    volumes:
      - database-secrets:/secrets/database
      - broker-secrets:/secrets/broker
      - dispatcher-secrets:/secrets/dispatcher
      - worker-secrets:/secrets/worker

  database:
    image: ${POSTGRES_IMAGE:-postgres:17}
    restart: unless-stopped
    depends_on:
      secrets: { condition: service_completed_successfully }
    environment:
      POSTGRES_USER: gatecrew
      POSTGRES_PASSWORD_FILE: /run/secrets/password
    networks: [database]
    volumes:
      - database-secrets:/run/secrets:ro
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      # Over TCP, which opens only once the first start's set-up is over.
      test: [CMD, pg_isready, --quiet, --host=127.0.0.1, --username=gatecrew]

  broker:
    image: ${REDIS_IMAGE:-redis:7}
    restart: unless-stopped
    depends_on:
      secrets: { condition: service_completed_successfully }
    user: redis
    # Nothing is saved: the database is the truth, and the dispatcher repeats lost messages.
    command: [sh, -c, 'exec redis-server --save "" --requirepass "$$(cat /run/secrets/password)"']
    networks: [broker]
    volumes:
      - broker-secrets:/run/secrets:ro
    healthcheck:
      <<: *health
      test: [CMD-SHELL, 'REDISCLI_AUTH="$$(cat /run/secrets/password)" redis-cli ping | grep -q PONG']

  dispatcher:
    <<: *gatecrew
    command: [gatecrew, serve, --host, 0.0.0.0, --slots, "0"]
    depends_on:
      database: { condition: service_healthy }
      broker: { condition: service_healthy }
    env_file: [{ path: dispatcher.env, required: false }]
    environment:
      <<: *environment
      GATECREW_PREVIEW_FIRST_PORT: "8100"
    ports:
      - ${GATECREW_ADDRESS:-127.0.0.1}:${GATECREW_PORT:-8000}:8000
      - ${GATECREW_ADDRESS:-127.0.0.1}:8100-8103:8100-8103
    networks: [default, database, broker]
    volumes:
      - dispatcher-secrets:/run/secrets:ro
      - data:/data
    healthcheck: &reaches-dispatcher
      <<: *health
      test:
        - CMD
        - python3
        - -c
        - import http.client as h; c = h.HTTPConnection("dispatcher", 8000); c.request("GET", "/api/health"); exit(c.getresponse().status != 200)

  worker:
    <<: *gatecrew
    command: [gatecrew, worker, --dispatcher, "http://dispatcher:8000", --slots, "${WORKER_SLOTS:-8}"]
    depends_on:
      dispatcher: { condition: service_healthy }
    env_file: [{ path: worker.env, required: false }]
    networks: [default, broker]
    volumes:
      - worker-secrets:/run/secrets:ro
      # Unnamed, so that every worker gets its own.
      - /data
    mem_limit: ${WORKER_MEMORY:-4g}
    pids_limit: 4096
    stop_grace_period: 2m
    healthcheck: *reaches-dispatcher

networks:
  database: { internal: true }
  broker: { internal: true }

volumes:
  data:
  database:
  database-secrets:
  broker-secrets:
  dispatcher-secrets:
  worker-secrets:
