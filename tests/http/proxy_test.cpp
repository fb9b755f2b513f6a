// The rules that docker/ ships for Caddy and nginx, in the real programs.
#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "tests/http/sample_site.hpp"
#include "tests/http/tls_proxy.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

/// Runs docker/Caddyfile on loopback, without TLS or the admin endpoint.
class Caddy {
 public:
  explicit Caddy(int server_port) {
    const Bytes file = must(read_file(source_file("docker/Caddyfile"), 1 << 16));
    std::string rules(file.begin(), file.end());
    constexpr std::string_view upstream = "server:8240";
    rules.replace(rules.find(upstream), upstream.size(), fmt::format("127.0.0.1:{}", server_port));
    must(write_file(folder_ / "Caddyfile",
                    "{\nadmin off\nauto_https off\ndefault_bind 127.0.0.1\n}\n" + rules));
    process_.emplace(tool("caddy").string(), Arguments{"run", "--config", folder_ / "Caddyfile"},
                     Environment{{"CHICANE_DOMAIN", fmt::format("http://localhost:{}", port())},
                                 {"XDG_DATA_HOME", folder_.path()}});
    process_->await_log("serving initial configuration");
  }

  int port() const { return port_.number(); }

 private:
  ScratchFolder folder_;
  ReservedPort port_;
  std::optional<Process> process_;
};

Site behind_proxy(const std::string& prefix) {
  return {.public_url = must(parse_public_url("https://race.example" + prefix)),
          .trusted_proxies = {must(parse_ip_range("127.0.0.1"))}};
}

void check_only_metrics_are_hidden(Wire& proxied, const SampleSite& site,
                                   const std::string& prefix) {
  CHECK(proxied.ask("GET " + prefix + "/healthz").body == "ok\n");
  CHECK(proxied.ask("GET " + prefix + "/who/metrics-fan").status == 200);

  const Arguments served{"/metrics",
                         prefix + "/metrics",
                         prefix + "/metrics?a=.txt",
                         prefix + "/%6detric%73",
                         "http://localhost" + prefix + "/metrics",
                         prefix.empty() ? "/m%65trics" : prefix + "%2Fmetrics"};
  for (const std::string& target : served) {
    CHECK_MESSAGE(Wire(site.port).ask("GET " + target).body == Contains("chicane_"), target);
    CHECK_MESSAGE(proxied.ask("GET " + target).status == 404, target);
    CHECK_MESSAGE(proxied.ask("HEAD " + target).status == 404, target);
  }
  for (const char* path : {"//metrics", "/metrics/", "/metrics//", "/./metrics", "/a/../metrics",
                           "/metrics/.", "/metrics%2f", "/%256detrics", "/Metrics"}) {
    CHECK_MESSAGE(proxied.ask("GET " + prefix + path).status == 404, (prefix + path));
  }
}

TEST_CASE("Caddy and nginx keep the metrics private, under any prefix and in any spelling") {
  for (const std::string prefix : {"", "/league", "/club/gt"}) {
    const SampleSite site({}, behind_proxy(prefix));
    const Caddy caddy(site.port);
    Wire through_caddy(caddy.port());
    check_only_metrics_are_hidden(through_caddy, site, prefix);

    TlsProxy nginx;
    nginx.start(site.port);
    Wire through_nginx(nginx.port());
    check_only_metrics_are_hidden(through_nginx.start_tls(nginx.certificate_file()), site, prefix);
  }
}

TEST_CASE("behind Caddy, each visitor has its own address, and may open a stream") {
  SampleSite site({}, behind_proxy("/league"));
  const Caddy caddy(site.port);
  const std::string forged = "X-Forwarded-For: 127.0.0.9\r\n";
  CHECK(Wire(caddy.port(), "127.0.0.2").ask("GET /league/scarce", forged).body == "127.0.0.2|||");
  Wire stream(caddy.port(), "127.0.0.3");
  REQUIRE(stream.upgrade("Origin: https://race.example\r\n", "/league/api/v1/ws").status == 101);
  CHECK(site.events.next() == "opened 1 127.0.0.3 https://race.example");
  stream.write_frame("through");
  CHECK(stream.read_frame().payload == "through");
}

}  // namespace
}  // namespace chicane::test
