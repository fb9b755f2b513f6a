// A real nginx on loopback, with a certificate of its own and the rules of docker/nginx.conf.
#pragma once

#include <optional>
#include <string>

#include "tests/http/reserved_port.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane::test {

class TlsProxy {
 public:
  /// Takes a free port, so that the server behind can be told its public URL.
  TlsProxy();

  void start(int server_port);

  int port() const { return port_.number(); }
  /// `https://127.0.0.1:PORT`.
  std::string origin() const;
  std::string certificate_file() const { return folder_ / "certificate.pem"; }

 private:
  ScratchFolder folder_;
  ReservedPort port_;
  std::optional<Process> nginx_;
};

}  // namespace chicane::test
