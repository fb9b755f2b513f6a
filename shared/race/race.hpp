// The rules of a session that cars share: a race, a qualifying or a practice. They only watch the
// world, so a replay gives the same standings again. docs/rules.md and docs/flags.md state them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"
#include "shared/race/pit_watch.hpp"
#include "shared/race/race_settings.hpp"
#include "shared/race/shortcut_watch.hpp"

namespace chicane {

/// A session ends once this many cars have joined, which bounds the state of the rules.
inline constexpr std::uint32_t max_entries = 2000;

/// A race ends when no car has gained ground for this long.
inline constexpr Tick race_stall_ticks = Tick{120} * ticks_per_second;

/// After the chequered flag, the others have twice the winner's mean lap time, and this.
inline constexpr Tick finish_grace_ticks = Tick{30} * ticks_per_second;

enum class RacePhase : std::uint8_t { countdown, racing, chequered_flag, over };

enum class RaceStatus : std::uint8_t {
  racing,
  finished,
  /// It left before it had finished.
  retired,
  /// It was still out when the race ended.
  timed_out,
  /// The rules never say this. Only a `Sanction` does.
  disqualified,
};

std::string_view name_of(RaceStatus status);

struct Standing {
  /// Counts the join events from 0. A seat can hold one entry after another.
  std::uint32_t entry = 0;
  std::uint32_t seat = 0;
  std::uint32_t model = 0;
  std::uint32_t slot = 0;  // On the grid, from 0.
  RaceStatus status = RaceStatus::racing;
  std::uint32_t laps = 0;
  double distance_m = 0;  // From the start line; negative on the grid.
  /// In a race, from the start to the end of its last lap, with its penalty. Otherwise the sum of
  /// its laps.
  Microseconds total_us = 0;
  Microseconds penalty_us = 0;
  std::optional<Microseconds> best_lap_us;  // Of the valid laps.
  std::optional<Lap> last_lap;
  // Only while it is racing.
  std::optional<LapUnderWay> current_lap;
  bool wrong_way = false;
  Compound compound = Compound::none;
  bool in_pits = false;
  // In a session with a pit lane.
  std::uint32_t stops = 0;           // That it has made.
  std::uint32_t stops_owed = 0;      // Of the mandatory ones.
  std::uint32_t drive_throughs = 0;  // That it has yet to serve.
  /// The oldest of those turns into time when the car has passed the pits this many more times.
  std::uint32_t laps_to_serve = 0;
  std::uint32_t drive_throughs_served = 0;

  bool operator==(const Standing&) const = default;
};

/// The order of entries. A race goes by distance, and then by total time; any other session by the
/// best lap plus the penalty. The order of drivers is in classification.hpp.
bool ranks_before(SessionKind kind, const Standing& a, const Standing& b);

struct EntryLap {
  std::uint32_t entry = 0;
  Lap lap;
};

enum class PenaltyCause : std::uint8_t {
  shortcut,
  steward,
  missed_stop,
  unserved_drive_through,
  // Each of the rest is a drive-through, and adds no time.
  pit_speeding,
  safety_car_speeding,
  steward_drive_through,
};

inline constexpr PenaltyCause last_penalty_cause = PenaltyCause::steward_drive_through;

constexpr bool is_drive_through(PenaltyCause cause) {
  return cause >= PenaltyCause::pit_speeding;
}

std::string_view name_of(PenaltyCause cause);

struct EntryPenalty {
  std::uint32_t entry = 0;
  PenaltyCause cause = PenaltyCause::shortcut;
  Microseconds penalty_us = 0;  // Negative if time was given back; 0 only for a drive-through.
};

/// Who has called the virtual safety car.
enum class SafetyCar : std::uint8_t { off, marshal, race_control };

std::string_view name_of(SafetyCar caller);

/// What an event of any kind leaves of it. The marshal never takes over from race control.
SafetyCar safety_car_after(SafetyCar before, const Event& event);

class Race {
 public:
  /// For a world at tick 0, with every seat empty. The settings pass `check`.
  Race(const Scene& scene, RaceSettings settings);

  /// Begins again, for a world at tick 0 with a car in every seat. The cars enter in the order of
  /// their seats, and their grid slots are their order on the track. Only the first call allocates.
  void restart(const World& world, RaceSettings settings);

  /// Call after every step, with the frame that was stepped. Only a join allocates.
  void observe(const World& world, const Frame& frame);

  const RaceSettings& settings() const { return settings_; }
  RacePhase phase() const { return phase_; }
  SafetyCar safety_car() const { return safety_car_; }

  /// On the session's clock, if it has one. It stands still in the countdown, and stops at 0.
  std::optional<Microseconds> time_left(Tick tick) const;
  /// Of a race by laps: how many the leader has yet to end.
  std::optional<std::uint32_t> laps_left() const;

  /// The laps that the last step ended, earliest first.
  std::span<const EntryLap> ended_laps() const { return ended_laps_; }

  /// The penalties that the last step brought.
  std::span<const EntryPenalty> new_penalties() const { return new_penalties_; }

  /// Every entry, in the order of the joins. Only `standings` has what changes within a lap.
  std::span<const Standing> entries() const { return entries_; }

  /// The seat's latest entry, or null if it has had none.
  const Standing* entry_in(std::uint32_t seat) const;
  std::optional<RaceStatus> status_of(std::uint32_t seat) const;

  /// Every entry, leader first.
  std::vector<Standing> standings(const World& world) const;

 private:
  friend class RulesCodec;

  struct Runner {
    std::uint32_t entry = 0;
    LapTimer timer;
    ShortcutWatch shortcuts;
    double farthest_m = 0;
    PitWatch pits;
  };

  void apply(const World& world, const Event& event);
  void enter(const World& world, const Event& join);
  void penalise(std::uint32_t entry, PenaltyCause cause, Microseconds penalty_us);
  void charge_shortcut(Runner& runner, Microseconds penalty_us);
  void follow_cars(const World& world);
  void count_laps(const World& world);
  bool wins(const Standing& entry, const Lap& lap) const;
  bool has_run_out(Microseconds time_us) const;
  void close_track(Tick tick);
  void watch_progress(const World& world);
  bool is_at_end(const World& world) const;
  void stop(std::uint32_t seat, RaceStatus status);
  void end(const World& world);

  // In a world with `Endurance`. These are in race_pits.cpp.
  void watch_pits(const World& world, const Frame& frame);
  void judge(const World& world, Runner& runner, const PitNews& news);
  void order_drive_through(const World& world, Standing& entry, PenaltyCause cause);
  void count_down_drive_through(const World& world, Standing& entry);
  void collect_debts(const World& world, Standing& entry);

  bool is_race() const { return settings_.kind == SessionKind::race; }
  /// Whether it goes on until its time is up, whatever the cars do.
  bool waits_for_clock() const { return !is_race() && settings_.duration_ticks > 0; }
  Tick first_deadline() const {
    return waits_for_clock() ? max_race_ticks : start_tick_ + race_stall_ticks;
  }
  Tick flag_tick() const { return start_tick_ + settings_.duration_ticks; }

  RaceSettings settings_;
  Tick start_tick_ = 0;
  RacePhase phase_ = RacePhase::countdown;
  Tick deadline_ = 0;
  bool is_endurance_ = false;
  SafetyCar safety_car_ = SafetyCar::off;
  std::vector<std::optional<Runner>> runners_;  // For each seat, while its car is racing.
  std::uint32_t running_ = 0;
  std::vector<Standing> entries_;
  std::vector<EntryLap> ended_laps_;
  std::vector<EntryPenalty> new_penalties_;
};

}  // namespace chicane
