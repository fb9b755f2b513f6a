#include "server/league/season_recovery.hpp"

#include <spdlog/spdlog.h>

#include "server/archive/recovery.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

bool has_run_its_course(const Results& results) {
  const auto has_finished = [](const Classified& row) {
    return row.standing.status == RaceStatus::finished;
  };
  return results.complete && (results.settings.kind != SessionKind::race ||
                              std::ranges::any_of(results.classification, has_finished));
}

std::vector<Statement> uncounted_sessions(const Ledger& ledger, const std::filesystem::path& data) {
  std::vector<Statement> statements;
  for (const Season& season : ledger.seasons()) {
    const std::optional<Fixture> next = season.next_fixture();
    if (!next || !season.record_of(next->round).started.contains(next->session)) {
      continue;
    }
    const std::string& id = season.record_of(next->round).started.at(next->session).back();
    const Result<Results> results = results_of_ended({data}, id);
    if (results && has_run_its_course(*results)) {
      statements.emplace_back(statement::Settle{*next, counted_from(id, *results)});
      spdlog::info("session {} had ended before the server stopped, and counts for round {} of {}",
                   id, next->round, next->championship);
    }
  }
  return statements;
}

}  // namespace

Result<Ledgers> recover_ledgers(const std::filesystem::path& data, const KeyPair& key) {
  Result<Ledgers> ledgers = load_ledgers(data);
  CHICANE_TRY(ledgers);
  for (auto& [room, stored] : *ledgers) {
    if (std::vector<Statement> statements = uncounted_sessions(stored->ledger, data);
        !statements.empty()) {
      StoredLedger next = *stored;
      CHICANE_TRY(next.sign_and_add(statements, key));
      const auto appended = store_ledger(data, *stored, std::move(next), stored->lines.size());
      CHICANE_TRY(appended);
      stored = *appended;
    }
  }
  return ledgers;
}

void visit_decisions(const League& league, const DecisionsVisitor& visit) {
  for (const auto view = league.view(); const auto& [room, stored] : view->ledgers) {
    for (const auto& [id, decisions] : stored->ledger.decisions()) {
      visit(id, decisions);
    }
  }
}

void catch_up_with_decisions(Archive& archive, const LeagueView& league) {
  for (const auto& [room, stored] : league.ledgers) {
    for (const auto& [id, decisions] : stored->ledger.decisions()) {
      archive.amend(id, [](const Status& status) {
        if (!status) {
          spdlog::error("{}", printable(status.error().message));
        }
      });
    }
  }
}

}  // namespace chicane
