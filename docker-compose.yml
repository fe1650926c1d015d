# Put the four secrets in .env (see docs/deployment.md), then: docker compose up --detach --build
name: kinmem

x-kinmem: &kinmem
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  env_file:
    - path: .env
      required: false
  environment:
    HOST: 0.0.0.0
    PORT: '7420'
    DATABASE_URL: postgresql://kinmem:${KINMEM_DATABASE_PASSWORD:?set it in .env to random letters and digits}@postgres:5432/kinmem
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env to random letters and digits}@redis:6379
    KINMEM_ADMIN_KEY: ${KINMEM_ADMIN_KEY:?set it in .env to 32 or more random characters}
    KINMEM_MODEL_CACHE: /var/cache/kinmem
    # .env also holds the superuser's password, which Kinmem must not have.
    POSTGRES_PASSWORD: ''
  volumes:
    - models:/var/cache/kinmem
    # The processes' own copy of the record of erasures, which must outlive the database.
    - erasures:/var/lib/kinmem
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - node
      - --eval
      - "fetch('http://127.0.0.1:7420/health/ready').then((response) => process.exit(response.ok ? 0 : 1))"
    interval: 10s
    timeout: 5s
    start_period: 60s

services:
  api:
    <<: *kinmem
    command: [api]
    ports:
      - ${KINMEM_PUBLISH:-127.0.0.1:7420}:7420

  worker:
    <<: *kinmem
    command: [worker]

  postgres:
    image: pgvector/pgvector:0.8.1-pg18
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env to random letters and digits}
      KINMEM_DATABASE_PASSWORD: ${KINMEM_DATABASE_PASSWORD:?set it in .env to random letters and digits}
    volumes:
      - postgres:/var/lib/postgresql
      - ./deploy/create-login.sh:/docker-entrypoint-initdb.d/create-login.sh:ro
    healthcheck:
      # Over TCP, because the server that runs the first-start script listens only on a Unix socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kinmem]
      interval: 5s
      timeout: 5s
      start_period: 60s

  backup:
    image: pgvector/pgvector:0.8.1-pg18
    init: true
    restart: unless-stopped
    entrypoint: [sh, /backup.sh, daily]
    environment:
      PGHOST: postgres
      PGUSER: postgres
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env to random letters and digits}
      PGDATABASE: kinmem
      KINMEM_BACKUP_DIR: /backups
    volumes:
      - backups:/backups
      - ./deploy/backup.sh:/backup.sh:ro
    depends_on:
      api:
        condition: service_healthy

  redis:
    image: redis:8
    restart: unless-stopped
    command:
      - redis-server
      - --requirepass
      - ${REDIS_PASSWORD:?set it in .env to random letters and digits}
      - --maxmemory-policy
      - noeviction
      - --appendonly
      - 'yes'
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env to random letters and digits}
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 5s
      start_period: 30s

volumes:
  backups:
  erasures:
  models:
  postgres:
  redis:
