# Needs three secrets in the environment or in .env, and has no default for any. See docs/docker.md.
name: letopis

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_DB: letopis
      POSTGRES_USER: letopis_owner
      POSTGRES_PASSWORD: ${LETOPIS_OWNER_PASSWORD:?see docs/docker.md}
      POSTGRES_INITDB_ARGS: --data-checksums
      LETOPIS_SERVICE_PASSWORD: ${LETOPIS_SERVICE_PASSWORD:?see docs/docker.md}
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./scripts/create-role.sql:/docker-entrypoint-initdb.d/create-role.sql:ro
    healthcheck:
      # Over TCP, because the server that runs the first-start script answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=letopis_owner, --dbname=letopis]
      interval: 2s
      retries: 30

  migrate:
    build: .
    command: [letopis, migrate]
    environment:
      LETOPIS_DATABASE_URL: postgresql://letopis_owner@postgres/letopis
      PGPASSWORD: ${LETOPIS_OWNER_PASSWORD:?see docs/docker.md}
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy

  service:
    build: .
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    tmpfs: [/tmp]
    environment:
      LETOPIS_DATABASE_URL: postgresql://letopis_service@postgres/letopis
      PGPASSWORD: ${LETOPIS_SERVICE_PASSWORD:?see docs/docker.md}
      LETOPIS_ADMIN_TOKEN: ${LETOPIS_ADMIN_TOKEN:?see docs/docker.md}
      LETOPIS_WEBHOOK_NETWORKS: ${LETOPIS_WEBHOOK_NETWORKS:-}
    ports:
      - ${LETOPIS_PUBLISH:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s
    depends_on:
      migrate:
        condition: service_completed_successfully

volumes:
  postgres:
  data:
