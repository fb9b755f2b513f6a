#include "server/league/season_leases.hpp"

#include "server/league/ledger_merge.hpp"
#include "server/league/season_config.hpp"

namespace chicane {
namespace {

constexpr std::int64_t lease_us(std::chrono::microseconds time) {
  return time.count();
}

/// A server that restarts in the same data folder goes on with the leases of its last start.
bool is_own_lease(const HeldLeases& held, const std::string& championship, const SeasonLease& lease,
                  const std::string& server_id) {
  const auto known = held.find(championship);
  return lease.holder == server_id || (known != held.end() && known->second == lease.holder);
}

/// From its session's start until that is in the ledger.
bool is_being_raced(const LeaseHolder& server, const std::string& championship) {
  const std::optional<FoundSeason> found = server.league.find(championship);
  return found && std::ranges::any_of(server.rooms.rooms, [&](const RegisteredRoom& room) {
           const std::shared_ptr<const RoomStatus> status = room.status->get();
           const RoomView& view = status->view;
           if (!view.fixture || view.fixture->championship != championship) {
             return false;
           }
           return view.roster.under_way || (view.season_hold == SeasonHold::recording &&
                                            !is_settled(*found->ledger, *view.fixture));
         });
}

bool wants_to_run(const LeaseHolder& server, const ConfiguredSeason* configured) {
  if (configured == nullptr || server.is_stopping) {
    return false;
  }
  // A reload gives the league its config just before it opens the rooms.
  const RegisteredRoom* room = server.rooms.find(configured->room);
  return room == nullptr || !room->status->get()->view.draining;
}

bool is_free_lease(const LeaseHolder& server, const SeasonLease& lease) {
  return lease.holder.empty() ||
         (lease.expires_us <= server.now_us && server.in_touch_for >= lease_grace);
}

/// Whether the room has the tracks of the rounds that the ledger has yet to see raced.
bool can_follow_record(const LeagueView& league, const ConfiguredSeason& configured) {
  const std::optional<FoundSeason> found = league.find(configured.settings.rules.name);
  if (!found || found->ledger->room() != configured.room) {
    return false;
  }
  const std::optional<Fixture> next = found->season->next_fixture();
  const std::span<const RoundRules> rounds = found->season->rules.rounds;
  return !next || std::ranges::all_of(rounds.subspan(next->round - 1), [&](const RoundRules& one) {
    return std::ranges::count(configured.settings.rules.rounds, one.track_id,
                              &RoundRules::track_id) > 0;
  });
}

std::optional<SeasonLease> claimed_lease(const LeaseHolder& server, const ConfiguredSeason& wanted,
                                         SeasonLease lease) {
  const bool is_newest = server.config_read_us >= lease.configured_us ||
                         !server.league.find(wanted.settings.rules.name);
  if (is_newest && statements_for(wanted.room, wanted.settings, server.league.ledgers)) {
    lease.configured_us = server.config_read_us;
  } else if (!can_follow_record(server.league, wanted)) {
    return std::nullopt;
  }
  lease.holder = server.server_id;
  lease.expires_us = server.now_us + lease_us(lease_term);
  return lease;
}

SeasonLease tended_lease(const LeaseHolder& server, const std::string& championship,
                         SeasonLease lease) {
  if (const std::optional<FoundSeason> found = server.league.find(championship)) {
    lease.announced = found->ledger->length();
  }
  const ConfiguredSeason* configured = server.league.config->find(championship);
  const bool is_busy = server.is_recording || is_being_raced(server, championship);
  if (!wants_to_run(server, configured) && (server.is_stopping || !is_busy)) {
    // A server without rooms only delivers another's folder, and says nothing of that one's config.
    const bool is_retired = configured == nullptr && !server.rooms.rooms.empty();
    lease.holder.clear();
    lease.expires_us = is_retired ? 0 : server.now_us;
    return lease;
  }
  if (lease.holder != server.server_id ||
      lease.expires_us - server.now_us <= lease_us(lease_term - lease_renewal_interval)) {
    lease.holder = server.server_id;
    lease.expires_us = server.now_us + lease_us(lease_term);
  }
  lease.configured_us = std::max(lease.configured_us, server.config_read_us);
  return lease;
}

}  // namespace

HeldLeases leases_kept(HeldLeases held, const LeaseRows& rows, const std::string& server_id) {
  const HeldLeases before = held;
  std::erase_if(held, [&](const auto& entry) {
    const auto row = rows.find(entry.first);
    return row == rows.end() || !is_own_lease(before, entry.first, row->second, server_id);
  });
  return held;
}

std::set<std::string> hosted_championships(const LeaseRows& rows, std::int64_t now_us) {
  std::set<std::string> hosted;
  for (const auto& [championship, lease] : rows) {
    if (lease.expires_us > now_us - lease_us(hosting_memory)) {
      hosted.insert(championship);
    }
  }
  return hosted;
}

LeaseRows lease_changes(const LeaseHolder& server, const LeaseRows& rows) {
  LeaseRows changes;
  for (const auto& [championship, lease] : rows) {
    if (is_own_lease(server.league.sharing->leases, championship, lease, server.server_id)) {
      changes[championship] = tended_lease(server, championship, lease);
    }
  }
  for (const ConfiguredSeason& wanted : server.league.config->seasons) {
    const std::string& name = wanted.settings.rules.name;
    // What was on record before there was a lease is no news.
    const SeasonLease lease = rows.contains(name)
                                  ? rows.at(name)
                                  : SeasonLease{.announced = server.league.length_of(wanted.room)};
    if (changes.contains(name) || !wants_to_run(server, &wanted) || !is_free_lease(server, lease)) {
      continue;
    }
    if (std::optional<SeasonLease> claimed = claimed_lease(server, wanted, lease)) {
      changes[name] = *std::move(claimed);
    }
  }
  std::erase_if(changes, [&](const auto& change) {
    return rows.contains(change.first) && rows.at(change.first) == change.second;
  });
  return changes;
}

}  // namespace chicane
