# One server. docs/hosting.md describes the variables, which go in a file .env beside this one.
#
#   docker compose up --detach
#   docker compose --profile tls up --detach    # with HTTPS for CHICANE_DOMAIN
name: chicane

services:
  server:
    image: chicane
    build: { context: .., dockerfile: docker/Dockerfile }
    entrypoint: [chicane-server, --listen, "::", --data, /data, --json] # IPv4 and IPv6.
    command:
      - --config
      - /etc/chicane.toml
      - --trusted-proxy
      - 172.29.72.2
      - --trusted-proxy
      - fd6b:1c4e:7240::2
      - --public-url
      - ${CHICANE_DOMAIN:+https://${CHICANE_DOMAIN}}
    environment:
      - CHICANE_ADMIN_TOKEN
    ports:
      - ${CHICANE_UDP_BIND:-127.0.0.1}:7240:7240/udp
      - ${CHICANE_HTTP_BIND:-127.0.0.1}:8240:8240
      # Without an IPv6 address these repeat the two above, and Compose drops them.
      - ${CHICANE_UDP_BIND6:-${CHICANE_UDP_BIND:-127.0.0.1}}:7240:7240/udp
      - ${CHICANE_HTTP_BIND6:-${CHICANE_HTTP_BIND:-127.0.0.1}}:8240:8240
    volumes:
      - data:/data
      - ./chicane.toml:/etc/chicane.toml:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: { driver: local } # It rotates its files.
    restart: unless-stopped

  tls:
    profiles: [tls]
    image: caddy:2
    environment:
      CHICANE_DOMAIN: ${CHICANE_DOMAIN:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
    networks:
      default: { ipv4_address: 172.29.72.2, ipv6_address: "fd6b:1c4e:7240::2" }
    logging: { driver: local }
    restart: unless-stopped

networks:
  default:
    # On a network without IPv6, Docker relays IPv6 visitors from one address of its own, and they
    # share its limits and bans. This needs Docker 27, or `ip6tables` turned on in an older one.
    enable_ipv6: true
    # The proxy's addresses lie outside the ranges that are handed out, so nothing else has them.
    ipam:
      config:
        - { subnet: 172.29.72.0/24, ip_range: 172.29.72.128/25 }
        - { subnet: "fd6b:1c4e:7240::/64", ip_range: "fd6b:1c4e:7240::1:0/112" }

volumes:
  data:
  certificates:
