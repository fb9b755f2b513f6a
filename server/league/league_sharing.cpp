// The part of `League` that takes in what comes from a shared database.

#include <spdlog/spdlog.h>

#include "server/league/league.hpp"
#include "server/league/ledger_merge.hpp"
#include "server/league/season_config.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// Otherwise a room of that name may be open here, and locked where a decision was made.
bool has_no_foreign_lock(const LeagueSharing& sharing, const std::string& room,
                         const KeyPair& key) {
  const auto locks = sharing.locks.find(room);
  return locks == sharing.locks.end() || locks->second == std::set{format_hex(key.public_key())};
}

}  // namespace

void League::share_with(Upstream& upstream) {
  const std::lock_guard lock(mutex_);
  LeagueView next = *view();
  next.is_shared = true;
  view_.set(std::move(next));
  upstream_ = &upstream;
}

Status League::merge(const std::string& room, std::size_t skipped,
                     std::span<const std::string> shared) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<const LeagueView> before = view();
  const StoredLedger own = ledger_of(before->ledgers, room);
  Result<MergedLedger> merged = merge_ledger(own, skipped, shared, key_);
  CHICANE_TRY(merged);
  if (merged->stored.ledger.head() == own.ledger.head()) {
    return {};
  }
  for (const Season& season : merged->stored.ledger.seasons()) {
    if (const auto known = before->find(season.rules.name);
        known && known->ledger->room() != room) {
      return two_seasons_called(season.rules.name);
    }
  }
  // Only a server that ran a season with the others can have been cut off from them.
  for (const std::string& championship : merged->raced_twice) {
    if (!before->sharing->hosted.contains(championship) &&
        !before->sharing->leases.contains(championship)) {
      return two_seasons_called(championship);
    }
  }
  CHICANE_TRY(store(std::move(merged->stored), merged->kept_lines));
  if (merged->kept_lines < own.lines.size()) {
    spdlog::warn(
        "{}: the database has other entries from number {} on, so this server's follow them", room,
        merged->kept_lines + 1);
  }
  for (const std::string& warning : merged->warnings) {
    spdlog::warn("{}: {}", room, printable(warning));
  }
  const std::shared_ptr<const StoredLedger> stored = view()->ledgers.at(room);
  for (const Decision& decision : merged->new_decisions) {
    listener_->merged(stored->ledger, decision, has_no_foreign_lock(*before->sharing, room, key_));
  }
  for (const Decision& decision : merged->renumbered) {
    listener_->merged(stored->ledger, decision, false);
  }
  send_plan(room, false);
  return {};
}

/// It leaves out the locks of rooms that have no ledger, which are most of them.
Status League::store_sharing(const std::string& next_room) {
  const std::shared_ptr<const LeagueView> now = view();
  LeagueSharing kept{.hosted = now->sharing->hosted, .leases = now->sharing->leases};
  for (const auto& [room, servers] : now->sharing->locks) {
    if (room == next_room || now->ledgers.contains(room)) {
      kept.locks[room] = servers;
    }
  }
  if (kept != stored_sharing_) {
    CHICANE_TRY(save_league_sharing(data_, kept));
    stored_sharing_ = std::move(kept);
  }
  return {};
}

void League::set_sharing(LeagueSharing sharing) {
  const std::lock_guard lock(mutex_);
  LeagueView next = *view();
  next.sharing = std::make_shared<LeagueSharing>(std::move(sharing));
  view_.set(std::move(next));
  if (const Status stored = store_sharing({}); !stored) {
    spdlog::error("{}", printable(stored.error().message));
  }
  for (const auto& [room, plan] : plans_) {
    send_plan(room, false);
  }
}

Status League::apply_config(const std::string& championship) {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<const LeagueView> now = view();
  const ConfiguredSeason* wanted = now->config->find(championship);
  if (wanted == nullptr) {
    return {};
  }
  auto statements = statements_for(wanted->room, wanted->settings, now->ledgers);
  CHICANE_TRY(statements);
  if (!statements->empty()) {
    CHICANE_TRY(append(wanted->room, *statements));
    announce(wanted->room, *statements, false);
  }
  return {};
}

}  // namespace chicane
