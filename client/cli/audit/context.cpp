#include "client/cli/audit/context.hpp"

namespace chicane {

std::vector<PublicKey> AuditContext::witnesses() const {
  if (is_pinned) {
    return {};
  }
  return require(read_answer(server.get({.segments = {"boards"}}), [](const Json& list) {
    std::vector<PublicKey> keys;
    for (const Json& witness : list.at("witnesses")) {
      if (const Result<PublicKey> key = parse_public_key(text_in(witness, "key"))) {
        keys.push_back(*key);
      }
    }
    return keys;
  }));
}

Status AuditContext::check_own_signer(const PublicKey& key) const {
  if (std::ranges::count(signers, key) > 0) {
    return {};
  }
  return fail("it is signed by {}; expected {}", format_hex(key),
              is_pinned ? "a key that --key names" : "the key that the server states");
}

// The list is fetched afresh, because a server may join while the audit runs.
Status AuditContext::check_signer(const PublicKey& key) const {
  if (check_own_signer(key) || accepted.contains(key)) {
    return {};
  }
  if (std::ranges::count(witnesses(), key) == 0) {
    return check_own_signer(key);
  }
  accepted.insert(key);
  report.note(fmt::format("also using the key {}, which the server says shares its database",
                          format_hex(key)));
  return {};
}

}  // namespace chicane
