#include "shared/race/race.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "shared/base/assert.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/race/pit_rules.hpp"

namespace chicane {
namespace {

/// A car that creeps along a barrier must not keep a race alive.
constexpr double least_progress_m = 20;

/// When time is up, a lap slower than this is not waited for.
constexpr float slowest_last_lap_mps = 8;

/// Under the safety car, the wait for a finisher grows by this for each such gain of ground.
constexpr Tick safety_car_grace_ticks = Tick{3} * ticks_per_second;

/// In one step, from all the causes that a car has without an event.
constexpr std::size_t most_penalties_a_car = 8;

Tick ticks_in(Microseconds time_us) {
  return static_cast<Tick>(time_us) * ticks_per_second / 1'000'000;
}

}  // namespace

std::string_view name_of(RaceStatus status) {
  constexpr std::array<std::string_view, 5> names{"racing", "finished", "retired", "timed_out",
                                                  "disqualified"};
  return names[static_cast<std::size_t>(status)];
}

std::string_view name_of(PenaltyCause cause) {
  constexpr std::array<std::string_view, 7> names{"shortcut",
                                                  "steward",
                                                  "missed_stop",
                                                  "unserved_drive_through",
                                                  "pit_speeding",
                                                  "safety_car_speeding",
                                                  "steward_drive_through"};
  return names[static_cast<std::size_t>(cause)];
}

std::string_view name_of(SafetyCar caller) {
  constexpr std::array<std::string_view, 3> names{"off", "marshal", "race_control"};
  return names[static_cast<std::size_t>(caller)];
}

SafetyCar safety_car_after(SafetyCar before, const Event& event) {
  if (event.kind == EventKind::safety_car_out) {
    return SafetyCar::race_control;
  }
  if (event.kind == EventKind::safety_car_for_seat) {
    return std::max(before, SafetyCar::marshal);
  }
  return event.kind == EventKind::safety_car_in ? SafetyCar::off : before;
}

bool ranks_before(SessionKind kind, const Standing& a, const Standing& b) {
  if (kind == SessionKind::race) {
    return std::tuple(b.distance_m, a.total_us, a.entry) <
           std::tuple(a.distance_m, b.total_us, b.entry);
  }
  const auto rank = [](const Standing& entry) {
    return std::tuple(!entry.best_lap_us,
                      entry.best_lap_us ? *entry.best_lap_us + entry.penalty_us : 0, entry.entry);
  };
  return rank(a) < rank(b);
}

Race::Race(const Scene& scene, RaceSettings settings)
    : settings_(settings),
      start_tick_(scene.settings.start_tick),
      deadline_(first_deadline()),
      is_endurance_(scene.settings.endurance.has_value()),
      runners_(scene.settings.seats) {
  CHICANE_ASSERT(check(settings));
  ended_laps_.reserve(runners_.size());
  new_penalties_.reserve(most_penalties_a_car * runners_.size() +
                         std::size_t{2} * max_events_per_frame);
}

void Race::restart(const World& world, RaceSettings settings) {
  CHICANE_ASSERT(world.state.tick == 0 && check(settings));
  const FloatEnvironment environment;
  settings_ = settings;
  start_tick_ = world.scene.settings.start_tick;
  phase_ = RacePhase::countdown;
  deadline_ = first_deadline();
  is_endurance_ = world.endurance() != nullptr;
  safety_car_ = SafetyCar::off;
  running_ = 0;
  entries_.clear();
  ended_laps_.clear();
  new_penalties_.clear();
  for (std::size_t seat = 0; seat < runners_.size(); ++seat) {
    runners_[seat].reset();
    enter(world, {.seat = static_cast<std::uint8_t>(seat),
                  .model = static_cast<std::uint8_t>(world.state.cars[seat].model)});
  }
  for (Standing& entry : entries_) {
    for (const Standing& rival : entries_) {
      entry.slot += ranks_before(SessionKind::race, rival, entry) ? 1 : 0;
    }
  }
}

void Race::observe(const World& world, const Frame& frame) {
  CHICANE_ASSERT(world.state.cars.size() == runners_.size() && running_ <= runners_.size());
  ended_laps_.clear();
  new_penalties_.clear();
  for (const Event& event : frame.events) {
    apply(world, event);
  }
  if (phase_ == RacePhase::over) {
    return;
  }
  const Tick tick = world.state.tick;
  if (phase_ == RacePhase::countdown && tick >= start_tick_) {
    phase_ = RacePhase::racing;
  }
  follow_cars(world);
  if (is_endurance_) {
    watch_pits(world, frame);
  }
  if (!ended_laps_.empty()) {
    count_laps(world);
  }
  if (waits_for_clock() && tick >= flag_tick()) {
    close_track(tick);
  }
  if (tick % ticks_per_second == 0) {
    watch_progress(world);
  }
  if (is_at_end(world)) {
    end(world);
  }
}

std::optional<Microseconds> Race::time_left(Tick tick) const {
  if (settings_.duration_ticks == 0) {
    return std::nullopt;
  }
  return time_at(flag_tick() - std::clamp(tick, start_tick_, flag_tick()));
}

std::optional<std::uint32_t> Race::laps_left() const {
  if (!is_race() || settings_.laps == 0) {
    return std::nullopt;
  }
  std::uint32_t done = phase_ >= RacePhase::chequered_flag ? settings_.laps : 0;
  for (const std::optional<Runner>& runner : runners_) {
    done = std::max(done, runner ? runner->timer.laps() : 0);
  }
  return settings_.laps - std::min(done, settings_.laps);
}

const Standing* Race::entry_in(std::uint32_t seat) const {
  const auto latest = std::find_if(entries_.rbegin(), entries_.rend(),
                                   [&](const Standing& entry) { return entry.seat == seat; });
  return latest == entries_.rend() ? nullptr : &*latest;
}

std::optional<RaceStatus> Race::status_of(std::uint32_t seat) const {
  const Standing* entry = entry_in(seat);
  return entry == nullptr ? std::nullopt : std::optional(entry->status);
}

std::vector<Standing> Race::standings(const World& world) const {
  const FloatEnvironment environment;
  std::vector<Standing> order = entries_;
  for (Standing& entry : order) {
    if (entry.status == RaceStatus::racing) {
      const Runner& runner = *runners_[entry.seat];
      const CarState& car = world.state.cars[entry.seat];
      entry.distance_m = runner.timer.distance_m(world.track(), car);
      // A car on the entry road owes nothing if it goes on into the lane.
      entry.penalty_us += is_in_pits(world.track(), car)
                              ? 0
                              : runner.shortcuts.pending_us() + runner.pits.held_us();
      entry.current_lap = runner.timer.current_lap();
      entry.wrong_way = is_going_wrong_way(world.track(), car);
      if (is_endurance_) {
        entry.compound = world.condition_of(car).compound;
        entry.in_pits = world.condition_of(car).pit_phase != PitPhase::on_track;
      }
    }
    entry.total_us += is_race() ? entry.penalty_us : 0;
  }
  std::ranges::sort(order, [&](const Standing& a, const Standing& b) {
    return ranks_before(settings_.kind, a, b);
  });
  return order;
}

void Race::apply(const World& world, const Event& event) {
  CHICANE_ASSERT(event.seat < runners_.size());
  std::optional<Runner>& runner = runners_[event.seat];
  switch (event.kind) {
    case EventKind::join:
    case EventKind::leave:
      if (runner) {
        stop(event.seat, RaceStatus::retired);
      }
      if (event.kind == EventKind::join && phase_ != RacePhase::over) {
        enter(world, event);
      }
      break;
    case EventKind::reset:
      if (runner) {
        runner->timer.invalidate();
        // The jump back to the road must not pass for distance that the car drove.
        charge_shortcut(*runner, runner->shortcuts.settle());
      }
      break;
    case EventKind::penalty:
      if (const Standing* entry = entry_in(event.seat)) {
        penalise(entry->entry, PenaltyCause::steward, Microseconds{event.seconds} * 1'000'000);
      }
      break;
    case EventKind::drive_through:
      if (runner && is_race()) {
        order_drive_through(world, entries_[runner->entry], PenaltyCause::steward_drive_through);
      }
      break;
    case EventKind::safety_car_out:
    case EventKind::safety_car_in:
    case EventKind::safety_car_for_seat:
      safety_car_ = safety_car_after(safety_car_, event);
      break;
    case EventKind::ballast:
      break;
  }
}

void Race::enter(const World& world, const Event& join) {
  CHICANE_ASSERT(!runners_[join.seat]);
  const CarState& car = world.state.cars[join.seat];
  const LapTimer timer(world.track(), car);
  const auto entry = static_cast<std::uint32_t>(entries_.size());
  const double distance_m = timer.distance_m(world.track(), car);
  runners_[join.seat] = Runner{.entry = entry, .timer = timer, .farthest_m = distance_m};
  entries_.push_back({.entry = entry,
                      .seat = join.seat,
                      .model = join.model,
                      .slot = join.slot,
                      .distance_m = distance_m,
                      .stops_owed = is_endurance_ && is_race() ? world.endurance()->stops : 0});
  ++running_;
}

void Race::penalise(std::uint32_t entry, PenaltyCause cause, Microseconds penalty_us) {
  Microseconds& total_us = entries_[entry].penalty_us;
  const Microseconds change_us =
      std::clamp(total_us + penalty_us, Microseconds{0}, time_at(max_race_ticks)) - total_us;
  if (change_us != 0) {
    total_us += change_us;
    new_penalties_.push_back({entry, cause, change_us});
  }
}

void Race::charge_shortcut(Runner& runner, Microseconds penalty_us) {
  if (penalty_us > 0 && !runner.pits.hold_shortcut(penalty_us)) {
    penalise(runner.entry, PenaltyCause::shortcut, penalty_us);
  }
}

void Race::follow_cars(const World& world) {
  for (std::size_t seat = 0; seat < runners_.size(); ++seat) {
    if (std::optional<Runner>& runner = runners_[seat]) {
      const CarState& car = world.state.cars[seat];
      // Where laps are ranked, it is enough that a shortcut spoils its lap.
      if (is_race()) {
        const bool is_excused = is_endurance_ && runner->pits.excuses(world, car);
        ShortcutWatch& trip = runner->shortcuts;
        charge_shortcut(*runner, is_excused ? trip.settle() : trip.observe(world.track(), car));
      }
      if (runner->timer.observe(world.track(), car, world.state.tick)) {
        ended_laps_.push_back({runner->entry, *runner->timer.last_lap()});
      }
    }
  }
}

// In order of time, because a lapped car that crosses just before the winner has another lap to do.
void Race::count_laps(const World& world) {
  std::ranges::sort(ended_laps_, {}, [](const EntryLap& ended) {
    return std::pair(ended.lap.end_us(), ended.entry);
  });
  for (const auto& [index, lap] : ended_laps_) {
    Standing& entry = entries_[index];
    CHICANE_ASSERT(runners_[entry.seat] && runners_[entry.seat]->entry == index);
    entry.laps = lap.number;
    entry.last_lap = lap;
    entry.distance_m = static_cast<double>(lap.number) * world.track().length_m();
    entry.total_us = is_race() ? std::max<Microseconds>(lap.end_us() - time_at(start_tick_), 0)
                               : entry.total_us + lap.time_us;
    entry.best_lap_us = runners_[entry.seat]->timer.best_lap_us();
    if (is_race() && phase_ != RacePhase::chequered_flag && wins(entry, lap)) {
      phase_ = RacePhase::chequered_flag;
      deadline_ = world.state.tick + 2 * ticks_in(entry.total_us) / lap.number + finish_grace_ticks;
      // Its rivals may have a stop to make on their last lap.
      deadline_ += world.track().pit_lane() ? ticks_in(drive_through_us(world.track())) : 0;
    }
    if (is_race() ? phase_ == RacePhase::chequered_flag
                  : lap.number == settings_.laps || has_run_out(lap.end_us())) {
      collect_debts(world, entry);
      stop(entry.seat, RaceStatus::finished);
    } else {
      count_down_drive_through(world, entry);
    }
  }
}

bool Race::wins(const Standing& entry, const Lap& lap) const {
  const auto is_ahead = [&](const std::optional<Runner>& rival) {
    return rival && rival->entry != entry.entry && entries_[rival->entry].laps >= lap.number;
  };
  return lap.number == settings_.laps ||
         (has_run_out(lap.end_us()) && std::ranges::none_of(runners_, is_ahead));
}

bool Race::has_run_out(Microseconds time_us) const {
  return settings_.duration_ticks > 0 && time_us >= time_at(flag_tick());
}

// Once time is up, only a car on a lap that it began before has anything to drive for.
void Race::close_track(Tick tick) {
  if (phase_ != RacePhase::chequered_flag) {
    phase_ = RacePhase::chequered_flag;
    deadline_ = tick + finish_grace_ticks;
  }
  for (std::uint32_t seat = 0; seat < runners_.size(); ++seat) {
    if (runners_[seat] && !runners_[seat]->timer.lap_start_us()) {
      stop(seat, RaceStatus::finished);
    }
  }
}

// Also notes each car's distance, since a car that leaves takes its place in the world with it.
void Race::watch_progress(const World& world) {
  const FloatEnvironment environment;
  bool gained = false;
  for (std::size_t seat = 0; seat < runners_.size(); ++seat) {
    if (std::optional<Runner>& runner = runners_[seat]) {
      const double distance_m = runner->timer.distance_m(world.track(), world.state.cars[seat]);
      entries_[runner->entry].distance_m = distance_m;
      if (distance_m >= runner->farthest_m + least_progress_m) {
        runner->farthest_m = distance_m;
        gained = true;
      }
    }
  }
  if (gained && !waits_for_clock() && phase_ == RacePhase::racing) {
    deadline_ = world.state.tick + race_stall_ticks;
  } else if (gained && waits_for_clock() && phase_ == RacePhase::chequered_flag) {
    const auto slowest_lap_s = static_cast<Tick>(world.track().length_m() / slowest_last_lap_mps);
    deadline_ = std::min(world.state.tick, flag_tick() + slowest_lap_s * ticks_per_second) +
                finish_grace_ticks;
  } else if (gained && phase_ == RacePhase::chequered_flag && safety_car_ != SafetyCar::off) {
    deadline_ += safety_car_grace_ticks;
  }
}

bool Race::is_at_end(const World& world) const {
  const bool may_empty = waits_for_clock() ? phase_ == RacePhase::chequered_flag
                                           : phase_ != RacePhase::countdown && !entries_.empty();
  return (running_ == 0 && may_empty) || entries_.size() >= max_entries ||
         world.state.tick >= std::min(deadline_, max_race_ticks);
}

void Race::stop(std::uint32_t seat, RaceStatus status) {
  CHICANE_ASSERT(runners_[seat] && running_ > 0 && status != RaceStatus::racing);
  Runner& runner = *runners_[seat];
  CHICANE_ASSERT(entries_[runner.entry].status == RaceStatus::racing);
  entries_[runner.entry].status = status;
  penalise(runner.entry, PenaltyCause::shortcut, runner.shortcuts.settle() + runner.pits.held_us());
  runners_[seat].reset();
  --running_;
}

void Race::end(const World& world) {
  phase_ = RacePhase::over;
  watch_progress(world);
  for (std::uint32_t seat = 0; seat < runners_.size(); ++seat) {
    if (runners_[seat]) {
      collect_debts(world, entries_[runners_[seat]->entry]);
      stop(seat, RaceStatus::timed_out);
    }
  }
  CHICANE_ASSERT(running_ == 0);
}

}  // namespace chicane
