#include "tests/http/tls_proxy.hpp"

#include "shared/base/files.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

// One process, so that killing it leaves nothing behind.
constexpr std::string_view nginx_frame = R"(daemon off; master_process off; pid nginx.pid;
error_log stderr notice;
events {{}}
http {{
  access_log off;
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  server {{
    listen 127.0.0.1:{} ssl;
    ssl_certificate certificate.pem; ssl_certificate_key key.pem;
    {}
  }}
}}
)";

std::string shipped_rules(int server_port) {
  const Bytes file = must(read_file(source_file("docker/nginx.conf"), 1 << 16));
  std::string rules(file.begin(), file.end());
  constexpr std::string_view default_port = "8240";
  return rules.replace(rules.find(default_port), default_port.size(), std::to_string(server_port));
}

}  // namespace

TlsProxy::TlsProxy() {
  const Finished made = run(
      "/usr/bin/openssl", {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                           "-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1",
                           "-keyout", folder_ / "key.pem", "-out", certificate_file()});
  if (made.status != 0) {
    throw std::runtime_error(made.err);
  }
}

void TlsProxy::start(int server_port) {
  must(write_file(folder_ / "nginx.conf",
                  fmt::format(nginx_frame, port(), shipped_rules(server_port))));
  nginx_.emplace(tool("nginx").string(),
                 Arguments{"-p", folder_.path(), "-c", folder_ / "nginx.conf", "-e", "stderr"});
  nginx_->await_log("event method");  // It listens by then.
}

std::string TlsProxy::origin() const {
  return fmt::format("https://127.0.0.1:{}", port());
}

}  // namespace chicane::test
