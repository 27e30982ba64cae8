# Added to deploy/compose.yaml for the trial: a scripted model, a short lease and any free port.
services:
  model:
    image: ${GATECREW_IMAGE}
    pull_policy: never
    init: true
    depends_on:
      secrets: { condition: service_completed_successfully }
    command: [python3, -m, compose.model]
    working_dir: /tests
    volumes: ["../tests:/tests:ro"]

  dispatcher:
    env_file: !reset []
    environment:
      GATECREW_MODEL: scripted
      OPENAI_BASE_URL: http://model:8080/v1
      OPENAI_API_KEY: none
      GATECREW_LEASE_SECONDS: "15"
      GATECREW_PREVIEW_FIRST_PORT: ${TRIAL_PREVIEW_PORT}
    ports: !override ["127.0.0.1::8000", "127.0.0.1:${TRIAL_PREVIEW_PORT}:${TRIAL_PREVIEW_PORT}"]

  worker:
    env_file: !reset []
