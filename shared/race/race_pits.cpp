// The rules about stops, speed limits and drive-throughs. docs/flags.md states them.

#include <algorithm>

#include "shared/physics/math/float_environment.hpp"
#include "shared/race/pit_rules.hpp"
#include "shared/race/race.hpp"

namespace chicane {
namespace {

void strike_off_drive_through(Standing& entry) {
  --entry.drive_throughs;
  entry.laps_to_serve = entry.drive_throughs > 0 ? drive_through_laps : 0;
}

}  // namespace

void Race::watch_pits(const World& world, const Frame& frame) {
  bool is_crew_at_work = false;
  for (std::size_t seat = 0; seat < runners_.size(); ++seat) {
    std::optional<Runner>& runner = runners_[seat];
    const CarCondition& condition = world.state.conditions[seat];
    if (runner && runner->pits.has_work(world, world.state.cars[seat], condition)) {
      const bool owes = entries_[runner->entry].drive_throughs > 0;
      judge(world, *runner,
            runner->pits.observe(world, world.state.cars[seat], frame.inputs[seat], owes));
      is_crew_at_work = is_crew_at_work || condition.pit_phase == PitPhase::in_box;
    }
  }
  // However long a stop takes, the session waits for it.
  deadline_ += is_crew_at_work ? 1 : 0;
}

void Race::judge(const World& world, Runner& runner, const PitNews& news) {
  Standing& entry = entries_[runner.entry];
  if (news.stopped) {
    ++entry.stops;
    entry.stops_owed -= std::min(entry.stops_owed, 1U);
  }
  if (!is_race()) {
    // Where laps are ranked, it is enough that speeding spoils its lap.
    if (news.sped_under_safety_car) {
      runner.timer.invalidate();
    }
    return;
  }
  if (news.drove_through && entry.drive_throughs > 0) {
    strike_off_drive_through(entry);
    ++entry.drive_throughs_served;
  }
  if (news.sped_in_lane) {
    order_drive_through(world, entry, PenaltyCause::pit_speeding);
  }
  if (news.sped_under_safety_car) {
    order_drive_through(world, entry, PenaltyCause::safety_car_speeding);
  }
  penalise(runner.entry, PenaltyCause::shortcut, news.shortcut_us);
}

void Race::order_drive_through(const World& world, Standing& entry, PenaltyCause cause) {
  new_penalties_.push_back({entry.entry, cause});
  if (!world.track().pit_lane() || entry.drive_throughs == max_drive_throughs_owed) {
    penalise(entry.entry, PenaltyCause::unserved_drive_through, drive_through_us(world.track()));
  } else if (++entry.drive_throughs == 1) {
    entry.laps_to_serve = drive_through_laps;
  }
}

// At the end of a lap. One on which the car could not serve it, or is about to, does not count.
void Race::count_down_drive_through(const World& world, Standing& entry) {
  const FloatEnvironment environment;
  if (entry.drive_throughs == 0 || world.state.safety_car_tick != 0 ||
      is_in_pits(world.track(), world.state.cars[entry.seat])) {
    return;
  }
  if (entry.laps_to_serve > 1) {
    --entry.laps_to_serve;
    return;
  }
  strike_off_drive_through(entry);
  penalise(entry.entry, PenaltyCause::unserved_drive_through, drive_through_us(world.track()));
}

// When a car's race ends, unless it has retired.
void Race::collect_debts(const World& world, Standing& entry) {
  if (!is_endurance_ || !is_race() || entry.laps == 0) {
    return;
  }
  const Track& track = world.track();
  const PitWatch& pits = runners_[entry.seat]->pits;
  const bool needed_its_stops = entry.stops <= world.endurance()->stops;
  penalise(entry.entry, PenaltyCause::shortcut,
           pits.owed_at_finish_us(world, world.state.cars[entry.seat], needed_its_stops));
  penalise(entry.entry, PenaltyCause::unserved_drive_through,
           entry.drive_throughs * drive_through_us(track));
  penalise(entry.entry, PenaltyCause::missed_stop,
           entry.stops_owed * missed_stop_us(track, entry.total_us / entry.laps));
  entry.drive_throughs = 0;
  entry.laps_to_serve = 0;
}

}  // namespace chicane
