#include "server/league/league.hpp"

#include <spdlog/spdlog.h>

#include "server/league/season_config.hpp"
#include "server/league/season_planning.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"

namespace chicane {

std::vector<FoundSeason> LeagueView::seasons() const {
  std::vector<FoundSeason> found;
  for (const auto& [room, stored] : ledgers) {
    const auto names = hosted.find(room);
    for (std::size_t i = 0; i < stored->championships.size(); ++i) {
      const Season& season = stored->ledger.seasons()[i];
      found.push_back(
          {&stored->ledger, &season, &stored->championships[i],
           names != hosted.end() && std::ranges::count(names->second, season.rules.name) > 0});
    }
  }
  return found;
}

std::optional<FoundSeason> LeagueView::find(std::string_view championship) const {
  for (const FoundSeason& found : seasons()) {
    if (found.season->rules.name == championship) {
      return found;
    }
  }
  return std::nullopt;
}

std::vector<Decision> LeagueView::decisions_on(const std::string& session_id) const {
  for (const auto& [room, stored] : ledgers) {
    if (stored->ledger.decisions().contains(session_id)) {
      return stored->ledger.decisions_on(session_id);
    }
  }
  return {};
}

League::League(std::filesystem::path data, const KeyPair& key, Ledgers ledgers,
               LeagueListener& listener)
    : data_(std::move(data)), key_(key), view_({std::move(ledgers)}), listener_(&listener) {
  worker_.emplace([this] { tend(); });
}

League::~League() {
  worker_.reset();
  if (!waiting_.empty()) {
    spdlog::error("{} statements could not be put on record", waiting_.size());
  }
}

Status League::append(const std::string& room, std::span<Statement> statements) {
  LeagueView next = *view();
  const auto known = next.ledgers.find(room);
  const auto appended = append_to_ledger(
      data_, known == next.ledgers.end() ? StoredLedger{Ledger(room)} : *known->second, statements,
      key_);
  CHICANE_TRY(appended);
  next.ledgers[room] = *appended;
  view_.set(std::move(next));
  return {};
}

void League::announce(const std::string& room, std::span<const Statement> statements,
                      bool is_answer) {
  for (const Statement& statement : statements) {
    listener_->recorded(*view()->ledgers.at(room), statement);
  }
  send_plan(room, is_answer);
}

void League::send_plan(const std::string& room, bool is_answer) {
  const std::shared_ptr<const LeagueView> now = view();
  const auto names = now->hosted.find(room);
  if (names == now->hosted.end()) {
    return;
  }
  const SeasonPlan plan =
      plan_season(now->ledgers.at(room)->ledger, names->second, time_since_1970());
  if (is_answer || plans_[room] != plan) {
    listener_->planned(room, plans_[room] = plan, is_answer);
  }
}

Status League::host(std::span<const RoomSettings> rooms, std::span<const Fixture> running) {
  const std::lock_guard lock(mutex_);
  std::map<std::string, std::vector<Statement>> changes;
  std::map<std::string, std::vector<std::string>> hosted;
  for (const RoomSettings& room : rooms) {
    Result<std::vector<Statement>> statements = statements_for(room, view()->ledgers, running);
    CHICANE_TRY(statements);
    if (!statements->empty()) {
      changes[room.name] = *std::move(statements);
    }
    for (const ChampionshipSettings& championship : room.championships) {
      hosted[room.name].push_back(championship.rules.name);
    }
  }
  for (auto& [room, statements] : changes) {
    CHICANE_TRY(append(room, statements));
  }
  view_.set({view()->ledgers, std::move(hosted)});
  for (const auto& [room, statements] : changes) {
    announce(room, statements, false);
  }
  return {};
}

Result<Statement> League::record(const std::string& room, Statement statement) {
  const std::lock_guard lock(mutex_);
  CHICANE_TRY(append(room, {&statement, 1}));
  announce(room, {&statement, 1}, false);
  return statement;
}

void League::send_plans() {
  const std::lock_guard lock(mutex_);
  plans_.clear();
  for (const auto now = view(); const auto& [room, names] : now->hosted) {
    send_plan(room, false);
  }
}

void League::record_later(std::string room, Statement statement, std::shared_ptr<void> held) {
  worker_->post(from_rooms_, 0,
                [this, next = Waiting{std::move(room), std::move(statement)},
                 kept = std::move(held)]() mutable {
                  const std::lock_guard lock(mutex_);
                  waiting_.push_back(std::move(next));
                  record_waiting(std::move(kept));
                });
}

void League::record_waiting(std::shared_ptr<void> held) {
  for (; !waiting_.empty(); waiting_.pop_front()) {
    auto& [room, statement] = waiting_.front();
    const Status appended = append(room, {&statement, 1});
    held.reset();
    if (!appended) {
      const std::string& cause = appended.error().message;
      if (std::exchange(last_error_, cause) != cause) {
        spdlog::error("{}: the season waits for the disk: {}", room, printable(cause));
      }
      return;
    }
    last_error_.clear();
    announce(room, {&statement, 1}, std::holds_alternative<statement::Settle>(statement));
  }
}

void League::tend() {
  const std::lock_guard lock(mutex_);
  record_waiting({});
  const std::shared_ptr<const LeagueView> now = view();
  for (const auto& [room, plan] : plans_) {
    const std::optional<FoundSeason> found = now->find(plan.fixture.championship);
    if (plan.hold == SeasonHold::schedule && found && found->is_hosted &&
        is_due(found->season->rules_of(plan.fixture.round), time_since_1970())) {
      send_plan(room, false);
    }
  }
}

}  // namespace chicane
