#include "server/app/league_reporter.hpp"

#include "server/feeds/discord_messages.hpp"
#include "server/feeds/season_references.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"
#include "shared/cli/points_text.hpp"

namespace chicane {
namespace {

std::string webhook_url_of(const RoomRegistry& registry, const std::string& championship) {
  for (const auto list = registry.get(); const RegisteredRoom& room : list->rooms) {
    for (const ChampionshipSettings& hosted : room.settings().championships) {
      if (hosted.rules.name == championship) {
        return hosted.discord_webhook_url;
      }
    }
  }
  return {};
}

}  // namespace

LeagueReporter::LeagueReporter(const RoomRegistry& registry, Console& console, bool json,
                               std::string url)
    : console_(&console),
      json_(json),
      url_(std::move(url)),
      webhooks_(std::bind_front(webhook_url_of, std::cref(registry))) {}

void LeagueReporter::set_rooms(RoomManager* rooms) {
  const std::lock_guard lock(mutex_);
  rooms_ = rooms;
}

void LeagueReporter::post(const std::string& room, RoomTask task) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<const RoomList> list = rooms_ != nullptr ? rooms_->list() : nullptr;
  if (const RegisteredRoom* registered = list ? list->find(room) : nullptr) {
    rooms_->post(registered->id, std::move(task));
  }
}

void LeagueReporter::planned(const std::string& room, const SeasonPlan& plan, bool is_answer) {
  post(room, [plan, is_answer](HostedRoom& hosted, Instant /*now*/) {
    hosted.use().follow(plan, is_answer);
  });
}

void LeagueReporter::print_tables(const StoredLedger& stored, const Season& season) {
  const Json& shown = stored.championships[&season - stored.ledger.seasons().data()].json;
  console_->print(json_ ? json_line({{"event", "standings"},
                                     {"championship", shown.at("name")},
                                     {"finished", shown.at("finished")},
                                     {"standings", shown.at("standings")},
                                     {"teams", shown.at("teams")}})
                        : '\n' + points_text(shown));
}

bool LeagueReporter::has_audience(const std::string& championship) const {
  return webhooks_.has_webhook(championship);
}

void LeagueReporter::announced(const Ledger& ledger, const Season& season,
                               const Statement& statement) {
  if (!has_audience(season.rules.name)) {
    return;
  }
  if (std::optional<std::string> message = discord_message(ledger, season, statement, url_)) {
    webhooks_.post(season.rules.name, *std::move(message));
  }
}

void LeagueReporter::merged(const Ledger& ledger, const Decision& decision, bool is_news) {
  const std::string notice =
      printable(describe(decision) + (decision.reason.empty() ? "" : ": " + decision.reason));
  post(ledger.room(), [id = decision.session_id, all = ledger.decisions_on(decision.session_id),
                       notice, is_news](HostedRoom& hosted, Instant /*now*/) {
    Room& room = hosted.use();
    room.set_decisions(id, all);
    if (is_news) {
      const std::string text =
          room.view().session_id == id ? notice : fmt::format("In session {}, {}", id, notice);
      std::ignore = room.chat().announce(clipped(text, max_chat_bytes));
    }
    hosted.publish();
  });
}

void LeagueReporter::recorded(const StoredLedger& stored, const Statement& statement) {
  const Ledger& ledger = stored.ledger;
  if (const auto* settle = std::get_if<statement::Settle>(&statement);
      settle != nullptr && settle->fixture.session == SessionKind::race) {
    print_tables(stored, *ledger.find_season(settle->fixture.championship));
  }
  const auto* decision = std::get_if<Decision>(&statement);
  if (decision == nullptr) {
    return;
  }
  merged(ledger, *decision, true);
  for (const Season& season : ledger.seasons()) {
    if (scores_in(season, decision->session_id)) {
      print_tables(stored, season);
    }
  }
}

}  // namespace chicane
