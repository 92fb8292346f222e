# Not yet run: see docs/operating.md. Settings, with TIEOUT_SECRET and DATABASE_PASSWORD, go in .env.
x-tieout: &tieout
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 35s
  env_file: .env
  environment:
    TIEOUT_DATABASE_URL: postgresql://tieout:${DATABASE_PASSWORD:?}@database/tieout
    TIEOUT_SECRET: ${TIEOUT_SECRET:?}
  depends_on:
    database:
      condition: service_healthy

services:
  web:
    <<: *tieout
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:8765:8765"]
  worker:
    <<: *tieout
    command: [worker]
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tieout
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tieout]
      interval: 5s

volumes:
  database:
