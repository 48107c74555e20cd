# Several workers on PostgreSQL:  POSTGRES_PASSWORD=... docker compose up -d
services:
  playground:
    build: .
    ports:
      - "8000:8000"
    environment:
      PLAYGROUND_DATABASE_URL: postgresql+psycopg://playground@database/playground
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password of your choice}
      PLAYGROUND_WORKERS: ${PLAYGROUND_WORKERS:-4}
    volumes:
      - kernels:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: playground
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a password of your choice}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the server that first sets up the database does not answer.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "playground"]
      interval: 3s
      retries: 20
    restart: unless-stopped

volumes:
  kernels:
  database:
