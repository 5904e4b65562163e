# Countersign on PostgreSQL. Settings go in deploy/.env; docs/operations.md has the steps.
name: countersign

services:
  countersign:
    build: ..
    env_file: .env
    environment:
      COUNTERSIGN_DATABASE_URL: postgresql://countersign:${POSTGRES_PASSWORD:?put letters and digits in deploy/.env}@database/countersign
    ports:
      - 127.0.0.1:8750:8750
    volumes:
      - home:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    # Work in hand gets 60 seconds to end.
    stop_grace_period: 75s
    init: true
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

  database:
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: countersign
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put letters and digits in deploy/.env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that makes the database on the first start listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, countersign]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging:
      driver: local

volumes:
  home:
  database:
