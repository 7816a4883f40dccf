# docker compose up -d --build, then open http://localhost:5678. Settings go in .env: see docs/install.md.
name: safe-reply

x-n8n: &n8n
  build:
    context: .
    args:
      - N8N_VERSION
  restart: unless-stopped
  # n8n gives running executions 30 seconds to end.
  stop_grace_period: 40s
  env_file:
    - path: .env
      required: false
  # An execution holds the mail, and the editor's import drops a workflow's own Save settings.
  environment:
    EXECUTIONS_DATA_SAVE_ON_SUCCESS: ${EXECUTIONS_DATA_SAVE_ON_SUCCESS:-none}
    EXECUTIONS_DATA_SAVE_ON_ERROR: ${EXECUTIONS_DATA_SAVE_ON_ERROR:-none}
    EXECUTIONS_DATA_SAVE_MANUAL_EXECUTIONS: ${EXECUTIONS_DATA_SAVE_MANUAL_EXECUTIONS:-false}
  # n8n's database and key, and the store. A worker takes n8n's key from here.
  volumes:
    - n8n:/home/node/.n8n

services:
  n8n:
    <<: *n8n
    # Only this machine: whoever opens a new n8n first becomes its owner.
    ports:
      - 127.0.0.1:5678:5678
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - fetch('http://127.0.0.1:5678/healthz/readiness').then((it) => process.exit(+!it.ok))
      interval: 10s
      start_period: 3m
    depends_on:
      postgres: { condition: service_healthy, required: false }
      redis: { condition: service_healthy, required: false }

  # sh docker/use-queue.sh switches this profile on.
  worker:
    <<: *n8n
    profiles: [queue]
    command: worker
    depends_on:
      n8n: { condition: service_healthy }
      postgres: { condition: service_healthy }

  postgres:
    profiles: [queue]
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: n8n
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new database listens on a socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=n8n]
      interval: 5s
      start_period: 1m

  redis:
    profiles: [queue]
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, 'yes']
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  n8n:
  postgres:
  redis:
