// A server's HTTP API, as a stranger sees it or as the member of a locked room does.
#pragma once

#include <chrono>
#include <string>

#include "client/cli/server_answer.hpp"

namespace chicane {

struct ServerFlags {
  std::string url;
  std::string password_file;
};

/// The address, and `--password-file`.
void add_server_flags(Command& command, ServerFlags& flags);

class ServerApi {
 public:
  /// Reads the password, and asks nothing of the server yet.
  static Result<ServerApi> open(const ServerFlags& flags);

  const std::string& address() const { return address_; }

  Result<Fetched> get(std::string_view path, FetchOptions options = {});
  Result<Fetched> post(std::string_view path, std::string_view type, ByteView body);

 private:
  ServerApi(std::string address, std::string password)
      : address_(std::move(address)), password_(std::move(password)) {}

  Status renew_token();

  std::string address_;
  std::string password_;
  std::string token_;
  std::chrono::steady_clock::time_point renew_at_;
};

}  // namespace chicane
