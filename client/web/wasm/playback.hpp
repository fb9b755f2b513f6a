// A replay that can be played from any point, with its rules. A scan goes through it once, checks
// it, lists its laps and incidents, and leaves bookmarks. Playing never goes beyond the scan.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "client/web/wasm/timing_screen.hpp"
#include "shared/formats/replay/driver_ledger.hpp"
#include "shared/formats/replay/player.hpp"
#include "shared/race/logbook.hpp"

namespace chicane {

struct SeatLap {
  std::uint32_t entry = 0;
  std::uint32_t seat = 0;
  std::uint32_t model = 0;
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
  const DriverLedger& ledger() const { return ledger_; }
  /// What the driver in a seat did in the last step.
  Input input(std::uint32_t seat) const;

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
  /// The one that results are made from. A ghost's is empty.
  const SessionLog& log() const { return logbook_.log(); }
  const std::vector<Resume>& resumes() const { return scanner_.player().resumes(); }

  /// Goes to the end of the step that a moment is in, or as near as has been scanned. Gives how
  /// far through that step the moment is.
  float go_to(double tick);
  /// Does a short part of the way to a tick. True once it is there.
  bool approach(Tick tick);
  const Playhead& head() const { return head_; }

  /// Samples of one of `laps`: distance, time, speed, throttle, brake and steering. It
  /// gives up to `count` of them, from the one numbered `from`.
  std::vector<float> trace(const SeatLap& lap, Tick from = 0, Tick count = trace_samples);
  static constexpr Tick trace_samples = 1000;  // At most, in a lap.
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
  Logbook logbook_;
  std::vector<Playhead> bookmarks_;
  Playhead head_;
  Playhead tracer_;
};

/// How much a call simulates of work that the page waits for, so that it can show progress.
inline constexpr Tick slice_ticks = ticks_per_second / 2;

}  // namespace chicane
