// A replay that can be played from any point, with its rules. A scan goes through it once, checks
// it, lists its laps and leaves bookmarks. Playing never goes beyond what has been scanned.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/web/wasm/timing_screen.hpp"
#include "shared/formats/replay/driver_ledger.hpp"
#include "shared/formats/replay/player.hpp"

namespace chicane {

struct SeatLap {
  std::uint32_t entry = 0;
  std::uint32_t seat = 0;
  Lap lap;
};

/// One place in a replay. A copy is a bookmark.
class Playhead {
 public:
  explicit Playhead(const Replay& replay);

  Status step();

  const Player& player() const { return player_; }
  const World& world() const { return player_.world(); }
  Tick tick() const { return player_.tick(); }
  /// The cars one tick earlier.
  const std::vector<CarState>& before() const { return before_; }
  const TimingScreen& screen() const { return screen_; }

 private:
  const Replay* replay_;
  Player player_;
  DriverLedger ledger_;
  std::vector<CarState> before_;
  TimingScreen screen_;
};

class Playback {
 public:
  static Result<Playback> open(Bytes file);

  const Replay& replay() const { return *replay_; }

  /// Scans this many more ticks, or as many as there are.
  void scan(Tick ticks);
  Tick scanned() const { return scanned_; }
  bool is_scanned() const { return fault_ || scanned_ == replay_->ticks; }
  /// Why the scan stopped short.
  const std::optional<Error>& fault() const { return fault_; }
  const std::vector<SeatLap>& laps() const { return laps_; }

  /// Goes to the end of the step that a moment is in, or as near as has been scanned. Gives how
  /// far through that step the moment is.
  float go_to(double tick);
  /// Does a short part of the way to a tick. True once it is there.
  bool approach(Tick tick);
  const Playhead& head() const { return head_; }

  /// Samples of one of `laps`: distance, time, speed, throttle, brake and steering.
  std::vector<float> trace(const SeatLap& lap) const;
  static constexpr std::size_t trace_channels = 6;

 private:
  explicit Playback(std::unique_ptr<Replay> replay);

  void move(Playhead& head, Tick tick, Tick max_steps = max_race_ticks) const;

  std::unique_ptr<Replay> replay_;  // Its players point to it.
  Tick bookmark_ticks_;
  Playhead scanner_;
  Tick scanned_ = 0;
  std::optional<Error> fault_;
  std::vector<SeatLap> laps_;
  std::vector<Playhead> bookmarks_;
  Playhead head_;
};

/// How much a call simulates of work that the page waits for, so that it can show progress.
inline constexpr Tick slice_ticks = ticks_per_second / 2;

}  // namespace chicane
