# A team's set-up. docs/deployment.md says what to put in .env, and what goes in front of it.
name: itsugoro

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgresql://itsugoro:${POSTGRES_PASSWORD:?Put POSTGRES_PASSWORD in .env}@postgres/itsugoro
    REDIS_URL: redis://redis/0
    ITSUGORO_URL: ${ITSUGORO_URL:-http://127.0.0.1:8000}
    ITSUGORO_LLM_URL: ${ITSUGORO_LLM_URL:-}
    ITSUGORO_LLM_KEY: ${ITSUGORO_LLM_KEY:-}
    ITSUGORO_LLM_TIMEOUT: ${ITSUGORO_LLM_TIMEOUT:-}
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *app
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["web:/data"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
      interval: 30s

  worker:
    <<: *app
    command: [worker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: itsugoro
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, itsugoro]
      interval: 3s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  web:
  postgres:
