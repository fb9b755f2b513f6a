// Fetches the rooms' ledgers, and checks their chains, signers and heads.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "client/cli/audit/context.hpp"
#include "shared/formats/league/ledger.hpp"

namespace chicane {

class LedgerAudit {
 public:
  /// `heads` are the hashes of entries that must still be there.
  LedgerAudit(const AuditContext& context, const std::vector<std::string>& heads);

  /// Reads and reports all that the server lists, and those of these rooms too.
  void check_all(std::set<std::string> rooms);
  /// Reports whether each demanded head was found.
  void check_heads() const;

  /// Reads and reports it on first use. The error says why it cannot be relied on.
  Result<const Ledger*> of(const std::string& room);
  /// Whether the server refused it, when `of` asked.
  bool is_private(const std::string& room) const { return chains_.at(room).is_private; }
  /// Those that can be relied on.
  std::vector<const Ledger*> sound() const;

  /// Runs a comparison that rests on a room's ledger. The two are fetched at different moments, so
  /// differences count only once they outlast a pause in which the ledger has not grown.
  /// `compare` is told whether it has run before, and must then fetch its side again.
  Differences lasting(const std::string& room,
                      const std::function<Differences(const Ledger&, bool again)>& compare);

 private:
  struct Chain {
    Ledger ledger;
    std::optional<Error> unusable;
    bool is_private = false;
    bool is_shared = false;
  };

  /// Takes the entries that have come since the last call. Gives what there is to report.
  Finding read_on(Chain& chain);
  Status add_entries(Ledger& ledger, const Json& entries);
  Status check_end(const Ledger& ledger, const Json& page, const std::string& nonce) const;

  const AuditContext* context_;
  std::map<std::string, Chain> chains_;
  std::set<std::string> listed_rooms_;
  /// For each demanded head, where it was found.
  std::map<std::string, Json> heads_;
};

}  // namespace chicane
