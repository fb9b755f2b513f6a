// What it takes to go on with a session after its server has stopped. Most of it is in the replay,
// and the rest is in the session's notes.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "server/room/season_plan.hpp"
#include "shared/formats/results/results.hpp"

namespace chicane {

/// Resuming simulates at most this many ticks. Each such moment is also a seek point.
inline constexpr Tick resume_checkpoint_ticks = 6 * seek_point_ticks;

struct SeatHolder {
  std::uint32_t seat = 0;
  Identity driver;
  std::uint8_t car = 0;
  std::uint64_t seed = 0;
  bool remote = false;
  bool yields = false;
};

/// Of a room that has no championship.
struct ProgrammePlace {
  std::size_t track = 0;
  std::size_t session = 0;
  std::vector<PublicKey> grid;
};

/// They may be a moment ahead of the replay.
struct SessionNotes {
  std::string room;
  std::string settings_digest;
  std::optional<Fixture> fixture;
  ProgrammePlace place;
  std::vector<SeatHolder> holders;
  /// All of them, though the last may be in no chunk of the replay yet.
  std::vector<Resume> resumes;
  bool paused = false;  // By an admin.

  bool is_worth_resuming() const {
    return !holders.empty() && (paused || std::ranges::any_of(holders, &SeatHolder::remote));
  }
};

/// A session as it stood after the last frame of its replay.
struct InterruptedSession {
  std::string id;
  SessionNotes notes;
  Heat heat;
  Scorer scorer;
  std::vector<Identity> drivers;  // For each entry.
  std::vector<Input> inputs;      // Of that frame; none at tick 0.
  std::vector<Decision> decisions;
  std::optional<SeasonPlan> plan;
};

}  // namespace chicane
