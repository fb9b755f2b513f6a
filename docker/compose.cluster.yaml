# Two servers that share one PostgreSQL, watched by Prometheus.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >>.env
#   docker compose --file compose.cluster.yaml up --detach
name: chicane-cluster

x-service: &service
  logging: { driver: local }
  restart: unless-stopped

x-server: &server
  <<: *service
  image: chicane
  pull_policy: never
  entrypoint: [chicane-server, --listen, "::", --data, /data, --json] # IPv4 and IPv6.
  environment:
    CHICANE_ADMIN_TOKEN:
    CHICANE_DATABASE: postgresql://chicane@database/chicane
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
  depends_on:
    database: { condition: service_healthy }
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server-a:
    <<: *server
    build: { context: .., dockerfile: docker/Dockerfile }
    command:
      [--config, /etc/chicane.toml, --log-json, --public-address, "${CHICANE_DOMAIN:-127.0.0.1}:7240"]
    ports:
      - ${CHICANE_UDP_BIND:-127.0.0.1}:7240:7240/udp
      - ${CHICANE_HTTP_BIND:-127.0.0.1}:8240:8240
      # Without an IPv6 address these repeat the two above, and Compose drops them.
      - ${CHICANE_UDP_BIND6:-${CHICANE_UDP_BIND:-127.0.0.1}}:7240:7240/udp
      - ${CHICANE_HTTP_BIND6:-${CHICANE_HTTP_BIND:-127.0.0.1}}:8240:8240
    volumes: ["data-a:/data", "./chicane.toml:/etc/chicane.toml:ro"]

  server-b:
    <<: *server
    command:
      [--config, /etc/chicane.toml, --log-json, --public-address, "${CHICANE_DOMAIN:-127.0.0.1}:7241"]
    ports:
      - ${CHICANE_UDP_BIND:-127.0.0.1}:7241:7240/udp
      - ${CHICANE_HTTP_BIND:-127.0.0.1}:8241:8240
      - ${CHICANE_UDP_BIND6:-${CHICANE_UDP_BIND:-127.0.0.1}}:7241:7240/udp
      - ${CHICANE_HTTP_BIND6:-${CHICANE_HTTP_BIND:-127.0.0.1}}:8241:8240
    volumes: ["data-b:/data", "./chicane.toml:/etc/chicane.toml:ro"]

  database:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: chicane
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, chicane]
      interval: 5s
      retries: 12
    volumes: ["database:/var/lib/postgresql/data"]

  prometheus:
    <<: *service
    image: prom/prometheus:v2.42.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["metrics:/prometheus", "./prometheus.yml:/etc/prometheus/prometheus.yml:ro"]

networks:
  default:
    # On a network without IPv6, Docker relays IPv6 visitors from one address of its own, and they
    # share its limits and bans. This needs Docker 27, or `ip6tables` turned on in an older one.
    enable_ipv6: true
    ipam:
      config:
        - { subnet: "fd6b:1c4e:7240:1::/64" }

volumes:
  data-a:
  data-b:
  database:
  metrics:
