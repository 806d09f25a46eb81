name: paper-referee

services:
  referee:
    build: .
    environment:
      DATABASE_URL: postgres://referee@postgres/referee?passfile=/secrets/pgpass
      REFEREE_RATE_LIMITS: ${REFEREE_RATE_LIMITS:-on}
      # A name without a value is passed on if it is set in the shell or in `.env`, and is left unset otherwise.
      REFEREE_TRUSTED_PROXIES:
      REFEREE_POOL_SIZE:
      REFEREE_WORKERS:
      REFEREE_SIGNING_KEY:
      REFEREE_ORIGIN:
      REFEREE_PUBLIC_URL:
      REFEREE_WEBHOOK_NETWORKS:
      REFEREE_LOG:
    ports:
      - ${REFEREE_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - secrets:/secrets:ro
    depends_on:
      postgres:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 40s

  postgres:
    image: &postgres-image postgres:17-bookworm
    environment:
      POSTGRES_USER: referee
      POSTGRES_PASSWORD_FILE: /secrets/password
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --data-checksums
    volumes:
      - database:/var/lib/postgresql/data
      - secrets:/secrets:ro
    depends_on:
      password:
        condition: service_completed_successfully
    healthcheck:
      # Over TCP, because the image's first, temporary server listens on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=referee]
      interval: 2s
      timeout: 5s
      retries: 30
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 256mb

  # Draws the database's password on the first start, so that there is no default one. The files are readable by all
  # because the two services run as different users; nothing else mounts the volume.
  password:
    image: *postgres-image
    network_mode: none
    volumes:
      - secrets:/secrets
    working_dir: /secrets
    entrypoint:
      - sh
      - -ec
      - |
        if [ ! -s password ]; then
          od -An -vN24 -tx1 /dev/urandom | tr -d ' \n' > password.new
          mv password.new password
        fi
        echo "*:*:*:referee:$$(cat password)" > pgpass.new
        mv pgpass.new pgpass
        chmod 644 password pgpass
        sync password pgpass .

volumes:
  database:
  secrets:
