# Team mode. docs/running.md has the first login and the settings, which go in a .env file here.
name: eks-pitfalls

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  env_file: [{path: .env, required: false}]
  environment:
    DATABASE_URL: postgresql://pitfalls:${POSTGRES_PASSWORD:-pitfalls}@postgres/pitfalls
    REDIS_URL: redis://redis
    GUNICORN_CMD_ARGS: --bind 0.0.0.0:8000
    EKS_PITFALLS_MODE: team

services:
  web:
    <<: *app
    command: [sh, -c, "eks-pitfalls manage migrate --verbosity 0 && exec gunicorn --config python:eks_pitfalls.gunicorn"]
    ports: ["${PORT:-8000}:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 5s
      start_period: 60s

  worker:
    <<: *app
    command: [celery, --quiet, --app, eks_pitfalls.celery, worker]
    depends_on:
      web: {condition: service_healthy}

  redis:
    image: redis:7-alpine
    # Nothing to keep: the database knows which scans are waiting.
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  postgres:
    image: postgres:15-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: pitfalls
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-pitfalls}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pitfalls]
      interval: 5s

volumes:
  data:
  postgres:
