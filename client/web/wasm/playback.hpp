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

  /// Goes to a tick, or as near as has been scanned.
  void go_to(Tick tick) { move(head_, tick); }
  const Playhead& head() const { return head_; }

  /// Samples of one of `laps`: distance, time, speed, throttle, brake and steering.
  std::vector<float> trace(const SeatLap& lap) const;
  static constexpr std::size_t trace_channels = 6;

 private:
  explicit Playback(std::unique_ptr<Replay> replay);

  void move(Playhead& head, Tick tick) const;

  std::unique_ptr<Replay> replay_;  // Its players point to it.
  Tick bookmark_ticks_;
  Playhead scanner_;
  Tick scanned_ = 0;
  std::optional<Error> fault_;
  std::vector<SeatLap> laps_;
  std::vector<Playhead> bookmarks_;
  Playhead head_;
};

/// The first tick at or after a time, which may be negative.
Tick tick_after(double time_s);

}  // namespace chicane
