// What every part of an audit needs.
#pragma once

#include <algorithm>
#include <set>

#include "client/cli/audit/report.hpp"
#include "client/cli/require.hpp"
#include "client/cli/server_api.hpp"
#include "shared/crypto/identity.hpp"

namespace chicane {

/// The most that a server gives.
inline constexpr int rows_per_page = 500;
/// Of one list or ledger, so that an endless one cannot hold an audit for ever.
inline constexpr std::size_t max_audited_rows = 1'000'000;
/// How often something is fetched again because it changed while it was being checked.
inline constexpr int max_refetches = 10;

struct AuditContext {
  ServerApi& server;
  AuditReport& report;
  /// The keys whose signatures count as the server's.
  std::vector<PublicKey> signers;
  /// The user gave them, and not the server.
  bool is_pinned = false;
  /// The other servers' keys that have been met so far.
  mutable std::set<PublicKey> accepted;

  Status check_own_signer(const PublicKey& key) const;
  /// Unless keys are pinned, it accepts the servers that share the database too.
  Status check_signer(const PublicKey& key) const;
  /// The keys of those servers, as the server states them. None if keys are pinned.
  std::vector<PublicKey> witnesses() const;

  /// Nothing for a 404. Any other failure ends the audit.
  std::optional<Json> find(const ApiRoute& route, const FetchOptions& options = {}) const {
    const Result<Fetched> answer = server.get(route, options);
    if (answer && answer->status == 404) {
      return std::nullopt;
    }
    return require(read_answer(answer, [](Json json) { return json; }));
  }
};

inline void require_bounded(std::size_t rows, std::string_view what) {
  if (rows > max_audited_rows) {
    give_up(fail("{} is too long; expected at most {} rows", what, max_audited_rows));
  }
}

/// Empty unless `object` has such a field, with text in it.
inline std::string text_in(const Json& object, const char* field) {
  const auto found = object.find(field);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

}  // namespace chicane
