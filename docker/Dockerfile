# From the repository's root: docker build --file docker/Dockerfile --tag chicane .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY . .
# The page too: its compilers and Node stay behind in this stage.
RUN ./run build && cmake --install build --strip --prefix /staged
# The packages of the libraries that the programs link.
RUN objdump --private-headers /staged/bin/* \
    | awk -v folder="*/lib/$(g++ -print-multiarch)/" '$1 == "NEEDED" { print folder $2 }' \
    | xargs dpkg-query --search | cut -d: -f1 | sort -u >/packages

FROM ${BASE}
COPY --from=build /packages /tmp/packages
# curl is for the health check.
RUN apt-get update \
    && xargs apt-get install --yes --no-install-recommends ca-certificates curl </tmp/packages \
    && rm -rf /var/lib/apt/lists/* /tmp/packages \
    && useradd --uid 7240 --user-group --home-dir /data --shell /usr/sbin/nologin chicane \
    && install --directory --owner chicane --group chicane /data
COPY --from=build /staged /usr/local

USER 7240:7240
WORKDIR /data
VOLUME /data
EXPOSE 7240/udp 8240/tcp
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8240/healthz"]
ENTRYPOINT ["chicane-server", "--listen", "0.0.0.0", "--data", "/data", "--json"]
CMD ["--config", "/usr/local/share/chicane/chicane.toml"]
