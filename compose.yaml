# See "With Docker" in docs/installing.md.
services:
  credence:
    build: .
    environment:
      DATABASE_URL: postgres://credence:${POSTGRES_PASSWORD:?set it in .env; openssl rand -hex 32 makes one}@postgres:5432/credence
      CREDENCE_URL: ${CREDENCE_URL:-}
    ports:
      - "127.0.0.1:4747:4747"
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    # The server may take 40 seconds to stop.
    stop_grace_period: 45s
    restart: unless-stopped

  postgres:
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: credence
      POSTGRES_DB: credence
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env; openssl rand -hex 32 makes one}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, as the server that sets up a new volume listens on a socket alone.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "credence"]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  data:
  postgres:
