// Which of the servers that share a database runs a championship. It decides from the rows that it
// is given, and does no I/O. docs/championships.md has the rules.
#pragma once

#include "server/database/league_rows.hpp"
#include "server/league/league_view.hpp"

namespace chicane {

/// With a poll a second, another server takes over within 30 s.
inline constexpr std::chrono::seconds lease_term{25};
inline constexpr std::chrono::seconds lease_renewal_interval{5};
/// An outage lapses every lease. So a server takes a lapsed one only once it has been in touch with
/// the database for this long, by when a live holder has renewed it.
inline constexpr std::chrono::seconds lease_grace{10};
/// A championship that nobody has held for this long has left every config.
inline constexpr std::chrono::hours hosting_memory{24};

/// One server at one moment.
struct LeaseHolder {
  const std::string& server_id;
  const LeagueView& league;
  const RoomList& rooms;
  // These two are on the database's clock.
  std::int64_t now_us = 0;
  std::int64_t config_read_us = 0;
  /// Since its last failure to reach the database.
  std::chrono::microseconds in_touch_for{};
  /// A room's statement is still on its way to the ledger.
  bool is_recording = false;
  bool is_stopping = false;
};

/// Those of `held` that no other server has taken.
HeldLeases leases_kept(HeldLeases held, const LeaseRows& rows, const std::string& server_id);

std::set<std::string> hosted_championships(const LeaseRows& rows, std::int64_t now_us);

/// What the server claims, renews and releases now. The league has its config.
LeaseRows lease_changes(const LeaseHolder& server, const LeaseRows& rows);

}  // namespace chicane
