#include "server/league/league.hpp"

#include <spdlog/spdlog.h>

#include "server/league/ledger_merge.hpp"
#include "server/league/season_config.hpp"
#include "server/league/season_planning.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"

namespace chicane {

League::League(std::filesystem::path data, const KeyPair& key, Ledgers ledgers,
               LeagueListener& listener, LeagueSharing sharing)
    : data_(std::move(data)),
      key_(key),
      view_({std::move(ledgers), std::make_shared<LeagueSharing>(sharing)}),
      listener_(&listener),
      stored_sharing_(std::move(sharing)) {
  worker_.emplace([this] { tend(); });
}

League::~League() {
  stop();
  if (!waiting_.empty()) {
    spdlog::error("{} statements could not be put on record", waiting_.size());
  }
}

std::shared_ptr<const LeagueView> League::current_view() {
  if (Upstream* upstream = upstream_) {
    upstream->catch_up();
  }
  return view();
}

// A ledger's locks reach the disk before it does.
Status League::store(StoredLedger next, std::size_t kept_lines) {
  const std::string room = next.ledger.room();
  CHICANE_TRY(store_sharing(room));
  LeagueView changed = *view();
  const auto stored =
      store_ledger(data_, ledger_of(changed.ledgers, room), std::move(next), kept_lines);
  CHICANE_TRY(stored);
  changed.ledgers[room] = *stored;
  view_.set(std::move(changed));
  return {};
}

Status League::append(const std::string& room, std::span<Statement> statements) {
  StoredLedger next = ledger_of(view()->ledgers, room);
  const std::size_t kept_lines = next.lines.size();
  CHICANE_TRY(next.sign_and_add(statements, key_));
  return store(std::move(next), kept_lines);
}

void League::announce(const std::string& room, std::span<const Statement> statements,
                      bool is_answer) {
  const std::shared_ptr<const LeagueView> now = view();
  for (const Statement& statement : statements) {
    const StoredLedger& stored = *now->ledgers.at(room);
    for (const Season& season : stored.ledger.seasons()) {
      if (!now->is_shared) {
        listener_->announced(stored.ledger, season, statement);
      }
    }
    listener_->recorded(stored, statement);
  }
  send_plan(room, is_answer);
}

void League::send_plan(const std::string& room, bool is_answer) {
  const std::optional<SeasonPlan> plan = view()->plan_for(room);
  if (plan && (is_answer || plans_[room] != *plan)) {
    listener_->planned(room, plans_[room] = *plan, is_answer);
  }
}

Status League::host(std::span<const RoomSettings> rooms, std::span<const Fixture> running) {
  return in_step_with(upstream_, [&] { return host_here(rooms, running); });
}

Status League::host_here(std::span<const RoomSettings> rooms, std::span<const Fixture> running) {
  const std::lock_guard lock(mutex_);
  std::map<std::string, std::vector<Statement>> changes;
  LeagueConfig config{.read_at = std::chrono::steady_clock::now()};
  for (const RoomSettings& room : rooms) {
    for (const ChampionshipSettings& wanted : room.championships) {
      const auto statements = statements_for(room.name, wanted, view()->ledgers, running);
      CHICANE_TRY(statements);
      if (!statements->empty() && view()->may_run(wanted.rules.name)) {
        std::ranges::copy(*statements, std::back_inserter(changes[room.name]));
      }
      config.seasons.push_back({room.name, wanted});
    }
  }
  for (auto& [room, statements] : changes) {
    CHICANE_TRY(append(room, statements));
  }
  LeagueView next = *view();
  next.config = std::make_shared<LeagueConfig>(std::move(config));
  view_.set(std::move(next));
  for (const auto& [room, statements] : changes) {
    announce(room, statements, false);
  }
  return {};
}

Result<Statement> League::record(const std::string& room, Statement statement) {
  return in_step_with(upstream_, [&]() -> Result<Statement> {
    const std::lock_guard lock(mutex_);
    CHICANE_TRY(append(room, {&statement, 1}));
    announce(room, {&statement, 1}, false);
    return statement;
  });
}

void League::send_plans() {
  const std::lock_guard lock(mutex_);
  plans_.clear();
  for (const auto now = view(); const ConfiguredSeason& season : now->config->seasons) {
    send_plan(season.room, false);
  }
}

void League::record_later(std::string room, Statement statement, std::shared_ptr<void> held) {
  ++unrecorded_;
  worker_->post(from_rooms_, 0,
                [this, next = Waiting{std::move(room), std::move(statement)},
                 kept = std::move(held)]() mutable {
                  waiting_.push_back(std::move(next));
                  in_step_with(upstream_, [&] { record_waiting(std::move(kept)); });
                });
}

/// A server that was cut off for longer than its lease may have raced the same fixture as another.
bool League::is_overtaken(const Waiting& waiting) const {
  const auto* settle = std::get_if<statement::Settle>(&waiting.statement);
  const std::shared_ptr<const LeagueView> now = view();
  return settle != nullptr && now->is_shared &&
         is_settled(now->ledgers.at(waiting.room)->ledger, settle->fixture);
}

void League::record_waiting(std::shared_ptr<void> held) {
  const std::lock_guard lock(mutex_);
  for (; !waiting_.empty(); waiting_.pop_front(), --unrecorded_) {
    auto& [room, statement] = waiting_.front();
    if (is_overtaken(waiting_.front())) {
      spdlog::warn("{}: another session counts already, so the one that has ended does not", room);
      send_plan(room, true);
      continue;
    }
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
  if (!waiting_.empty()) {
    in_step_with(upstream_, [&] { record_waiting({}); });
  }
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<const LeagueView> now = view();
  for (const auto& [room, plan] : plans_) {
    const std::optional<FoundSeason> found = now->find(plan.fixture.championship);
    if (plan.hold == SeasonHold::schedule && found &&
        now->config->find(plan.fixture.championship) &&
        is_due(found->season->rules_of(plan.fixture.round), time_since_1970())) {
      send_plan(room, false);
    }
  }
}

}  // namespace chicane
