// What must hold of the pit rules, whatever a car does in and around the lane.
#include <array>

#include <doctest/doctest.h>

#include "shared/race/rules_codec.hpp"
#include "tests/pits/race_rig.hpp"
#include "tests/support/must.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

/// What a car did in one pass, from its places and from the crew's work. It never asks the rules.
class PassRecord {
 public:
  void note(RaceRig& rig) {
    const PitLane& lane = rig.lane();
    const float at_m = rig.station_m();
    const float out_m = lane.side * rig.car().place.offset_m;
    const bool is_inside =
        out_m > abs(lane.wall_m) && at_m >= lane.wall_from_m && at_m <= lane.wall_to_m;
    if (is_inside && !was_inside_) {
      is_from_entry = at_m < lane.wall_from_m + 1;
      has_used_exit_ = has_used_exit_ || !is_from_entry;
    } else if (!is_inside && was_inside_) {
      if (is_from_entry && at_m > lane.wall_to_m) {
        ++lengths;
        left_early = false;
        ran_off_by_pits = false;
      }
      is_from_entry = false;
    }
    was_inside_ = is_inside;
    inside_m = is_from_entry ? at_m - lane.wall_from_m : 0;
    fast_ticks += is_inside && rig.speed_mps() > lane.limit_mps + 10 / 3.6F ? 1 : 0;
    note_crew(rig);
    if (rig.car().is(CarFlag::off_track) && !is_inside) {
      const bool is_by_pits = out_m > 0 && at_m >= lane.entry_m && at_m <= lane.exit_m;
      ran_off_elsewhere = ran_off_elsewhere || !is_by_pits;
      ran_off_by_pits = ran_off_by_pits || lengths == 0 || at_m < lane.wall_to_m;
    }
  }

  bool is_from_entry = false;  // And still in the lane.
  float inside_m = 0;          // From the first line, if so.
  std::uint32_t lengths = 0;   // Of the lane, from its first line to its second.
  std::uint32_t services = 0;
  bool stopped_in_box = false;
  bool left_early = false;       // It was served, and has yet to drive the lane for that.
  bool ran_off_by_pits = false;  // Other than on its way to or from a length of the lane.
  bool ran_off_elsewhere = false;
  int fast_ticks = 0;

 private:
  void note_crew(RaceRig& rig) {
    const bool is_held = rig.phase() == PitPhase::in_box;
    if (is_held && !was_held_) {
      const float past_box_m = rig.station_m() - rig.lane().box_station_m(0);
      is_at_box_ = past_box_m > -3 && past_box_m < 30;
    } else if (was_held_ && rig.phase() == PitPhase::served) {
      stopped_in_box = stopped_in_box || (services == 0 && is_at_box_ && !has_used_exit_);
      left_early = left_early || is_from_entry || lengths == 0;
      ++services;
    }
    was_held_ = is_held;
  }

  bool was_inside_ = false;
  bool was_held_ = false;
  bool is_at_box_ = false;
  bool has_used_exit_ = false;
};

void do_something_odd(RaceRig& rig, Random& random) {
  rig.request = {.stop = chance(random, 0.6F)};
  rig.pace_mps = chance(random, 0.2F) ? 26 : 13;
  if (chance(random, 0.1F)) {
    rig.halt();
  }
  if (chance(random, 0.1F)) {
    rig.halt();
    rig.order(EventKind::reset);
  }
  if (chance(random, 0.2F) && rig.phase() != PitPhase::on_track) {
    rig.halt();
    // A car that runs dry outside the lane goes no further.
    if (rig.phase() != PitPhase::on_track) {
      rig.run_dry();
    }
  }
}

/// From landmark to landmark, mostly onwards, until it is past the exit or has had enough.
void drive_oddly(RaceRig& rig, Random& random) {
  const PitLane& lane = rig.lane();
  const std::array marks_m{lane.entry_m,          lane.entry_m + 40,         lane.wall_from_m - 20,
                           lane.wall_from_m + 10, lane.box_station_m(0) + 5, lane.wall_to_m - 10,
                           lane.wall_to_m + 25,   lane.exit_m - 25};
  rig.drive_to(marks_m.front(), on_road_m);
  bool is_onward = true;
  std::size_t mark = 0;
  for (int leg = 0; leg < 30 && rig.is_racing(); ++leg) {
    is_onward = mark == 0 || chance(random, is_onward ? 0.7F : 0.4F);
    mark = is_onward ? mark + 1 : mark - 1;
    if (mark == marks_m.size()) {
      break;
    }
    float out_m = chance(random, 0.6F) ? in_pits_m : on_road_m;
    if (rig.station_m() > lane.wall_from_m && rig.station_m() < lane.wall_to_m) {
      out_m = rig.phase() == PitPhase::on_track ? on_road_m : in_pits_m;
    } else if (chance(random, 0.1F)) {
      out_m = on_verge_m;
    }
    rig.drive_to(marks_m[mark], out_m);
    do_something_odd(rig, random);
  }
  rig.pace_mps = 13;
  if (rig.phase() != PitPhase::on_track) {
    rig.drive_lane();
  }
  rig.drive_away();
}

void check_pass(const RaceRig& rig, const PassRecord& pass) {
  const Standing& entry = rig.entry();
  CHECK(entry.stops == (pass.stopped_in_box ? 1 : 0));

  // Each stop and each drive-through takes a length of the lane, which is driven or paid for.
  const double paid_s = rig.shortcuts_s() + 0.01;
  const double driven_s = pass.lengths * rig.lane_s() + pass.inside_m / rig.lane().limit_mps;
  // A car that is timed out with no lap has no time to add to.
  if (entry.status == RaceStatus::finished || rig.station_m() > rig.lane().exit_m) {
    CHECK(driven_s + paid_s >= (entry.stops + entry.drive_throughs_served) * rig.lane_s());
    CHECK((!pass.left_early || pass.is_from_entry || paid_s >= rig.lane_s()));
  }
  CHECK(entry.drive_throughs_served <= pass.lengths);

  if (!pass.ran_off_by_pits && !pass.ran_off_elsewhere) {
    CHECK(rig.shortcuts_s() <= (pass.left_early ? rig.lane_s() + 1e-3 : 0));
  }
  const auto speedings = std::ranges::count(rig.logbook.log().penalties, PenaltyCause::pit_speeding,
                                            &LoggedPenalty::cause);
  CHECK(speedings * (ticks_per_second / 2) <= pass.fast_ticks);
}

TEST_CASE("however a car drives, the lane is no gain, and each stop and penalty has its cause") {
  constexpr std::array lanes{straight_lane, entry_in_bend, exit_in_bend, line_after_bent_entry,
                             line_after_boxes};
  int stops = 0;
  int mere_rescues = 0;
  int early_leavers = 0;
  for (std::uint64_t seed = first_seed(); seed < first_seed() + seed_count(100); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    RaceRig rig(lanes[seed % lanes.size()]);
    if (chance(random, 0.5F)) {
      rig.order(EventKind::drive_through);
    }
    PassRecord pass;
    Race reloaded = rig.race;
    rig.after_tick = [&] {
      if (reloaded.phase() != RacePhase::over) {
        pass.note(rig);
      }
      reloaded.observe(rig.world, rig.frame);
      // Often enough to fall within every part of a pass.
      if (rig.world.state.tick % 60 == 0) {
        const Bytes saved = RulesCodec::save(rig.world.track(), reloaded);
        reloaded = Race(rig.world.scene, rig.race.settings());
        must(RulesCodec::load(saved, rig.world.track(), reloaded));
      }
    };
    drive_oddly(rig, random);
    check_pass(rig, pass);
    CHECK(reloaded.entries().front() == rig.entry());
    stops += pass.stopped_in_box ? 1 : 0;
    mere_rescues += pass.services > 0 && !pass.stopped_in_box ? 1 : 0;
    early_leavers += pass.left_early ? 1 : 0;
  }
  CHECK(stops > 0);
  CHECK(mere_rescues > 0);
  CHECK(early_leavers > 0);
}

}  // namespace
}  // namespace chicane::test
