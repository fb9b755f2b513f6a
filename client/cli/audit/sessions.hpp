// Checks each session's results against its replay and its room's ledger.
#pragma once

#include "client/cli/audit/ledgers.hpp"

namespace chicane {

class SessionAudit {
 public:
  /// Fetches the list of results.
  SessionAudit(const AuditContext& context, LedgerAudit& ledgers);

  /// Those that the listed results name.
  std::set<std::string> rooms() const;

  void check_listed();

  /// Holds each session that a ledger counts against its replay, and looks for each that a ledger
  /// names and the list did not. Call it last, when the ledgers have been read furthest.
  void check_recorded();

 private:
  /// What is kept of a replay once its file has gone.
  struct Replayed {
    std::optional<CountedSession> facts;
    std::string why_not;
  };

  void fetch_list();
  std::string room_of(const std::string& id) const;
  void check(const std::string& id);
  void check_counted(const Fixture& fixture, const CountedSession& counted);

  const AuditContext* context_;
  LedgerAudit* ledgers_;
  std::map<std::string, Json> summaries_;
  std::map<std::string, Replayed> checked_;
};

}  // namespace chicane
