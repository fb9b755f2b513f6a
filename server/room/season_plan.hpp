// What a championship wants of its room. The league works it out from the ledger, and sends another
// whenever anything in it changes. So a room remembers nothing of a season by itself.
#pragma once

#include "server/room/room_settings.hpp"
#include "shared/formats/league/ballast.hpp"

namespace chicane {

/// What keeps a championship's next session from starting.
enum class SeasonHold : std::uint8_t {
  none,
  /// Its round's time has not come.
  schedule,
  /// An admin has yet to set its grid.
  grid,
  // An admin's `go` does not lift the rest.
  /// The last session is not on record yet.
  recording,
  /// Another server that shares the database runs it, or may. This room stands by.
  elsewhere,
  finished,
};

struct RoomEntry {
  PublicKey key{};
  std::string name;
  std::string folded_name;
  std::string car;  // Empty for the driver's choice.

  bool operator==(const RoomEntry&) const = default;
};

struct SeasonPlan {
  /// The next one, or the last of a season that has finished.
  Fixture fixture;
  SeasonHold hold = SeasonHold::none;
  std::string track_id;
  RaceSettings session;
  StartRule start = StartRule::automatic;
  bool opens_round = false;
  std::vector<PublicKey> grid;
  std::vector<RoomEntry> entries;
  BallastTable ballast;
  /// Who drove in the last session that counted. A server that has just started waits for them.
  std::vector<PublicKey> regulars;

  bool operator==(const SeasonPlan&) const = default;
};

}  // namespace chicane
