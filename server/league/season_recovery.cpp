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

}  // namespace

Status count_finished_sessions(League& league, const std::filesystem::path& data) {
  for (const auto view = league.view(); const FoundSeason& found : view->seasons()) {
    const std::optional<Fixture> next = found.season->next_fixture();
    if (!next || !found.season->record_of(next->round).started.contains(next->session)) {
      continue;
    }
    const std::string& id = found.season->record_of(next->round).started.at(next->session).back();
    const Result<Results> results = results_of_ended({data}, id);
    if (results && has_run_its_course(*results)) {
      CHICANE_TRY(league.record(found.ledger->room(),
                                statement::Settle{*next, counted_from(id, *results)}));
      spdlog::info("session {} had ended before the server stopped, and counts for round {} of {}",
                   id, next->round, next->championship);
    }
  }
  return {};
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
