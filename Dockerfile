FROM rust:1.95-bookworm AS build
WORKDIR /build
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/build/target \
    cargo build --release --locked --bin paper-referee \
    && cp target/release/paper-referee /usr/local/bin/

FROM debian:bookworm-slim
# The certificates are for sslrootcert=system, and curl is for the health check.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin referee
COPY --from=build /usr/local/bin/paper-referee /usr/local/bin/
USER 10001:10001
# The image holds no Postgres: give it DATABASE_URL.
ENV REFEREE_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD curl --fail --silent --show-error --noproxy '*' "http://127.0.0.1:${REFEREE_LISTEN##*:}/readyz" || exit 1
ENTRYPOINT ["paper-referee"]
