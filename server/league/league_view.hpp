// The league at one moment, for those who only read it.
#pragma once

#include "server/league/ledger_files.hpp"
#include "server/league/sharing_file.hpp"
#include "server/registry/room_registry.hpp"
#include "server/room/season_plan.hpp"

namespace chicane {

/// It points into a `LeagueView`.
struct FoundSeason {
  const Ledger* ledger = nullptr;
  const Season* season = nullptr;
  const ShownChampionship* shown = nullptr;
  /// It is in the config of this server, or of one that shares its database. One that is not stays
  /// on record, and runs no more.
  bool is_hosted = false;
};

struct ConfiguredSeason {
  std::string room;
  ChampionshipSettings settings;
};

/// The championships of the config, in its order.
struct LeagueConfig {
  std::vector<ConfiguredSeason> seasons;
  std::chrono::steady_clock::time_point read_at;

  /// Null if there is none.
  const ConfiguredSeason* find(std::string_view championship) const;
};

struct LeagueView {
  Ledgers ledgers;
  std::shared_ptr<const LeagueSharing> sharing;
  /// Null until the league has been given it.
  std::shared_ptr<const LeagueConfig> config;
  /// A championship then runs only with its lease.
  bool is_shared = false;

  std::vector<FoundSeason> seasons() const;
  std::optional<FoundSeason> find(std::string_view championship) const;
  std::vector<Decision> decisions_on(const std::string& session_id) const;
  /// 0 for a room that has no ledger.
  std::uint64_t length_of(std::string_view room) const;

  /// Rooms of one name share a ledger, so the viewer must pass every server's lock on that name.
  bool shows(std::string_view room, const RoomList& rooms, const Viewer& viewer) const;

  bool may_run(const std::string& championship) const;
  /// None for a room to which the config gives no championship.
  std::optional<SeasonPlan> plan_for(const std::string& room) const;
};

}  // namespace chicane
