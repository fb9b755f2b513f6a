// Races by time, practice and qualifying, penalties, and what live timing shows.
#include <doctest/doctest.h>

#include "shared/race/rules_codec.hpp"
#include "tests/race/puppets.hpp"
#include "tests/support/must.hpp"

namespace chicane {
namespace {

using test::Field;
using test::is_about;

/// A lap of the field's ring is 377 m.
Field timed_field(SessionKind kind, Tick seconds) {
  return {{.kind = kind, .duration_ticks = seconds * ticks_per_second}, 0};
}

void penalise(Field& field, std::uint8_t seat, std::int16_t seconds) {
  field.frame.events.push_back({.kind = EventKind::penalty, .seat = seat, .seconds = seconds});
  ++field.world.state.tick;
  field.race.observe(field.world, field.frame);
  field.frame.events.clear();
}

TEST_CASE("settings need a limit, and one within range") {
  CHECK(check({.laps = max_race_laps}));
  CHECK(check({.kind = SessionKind::practice, .duration_ticks = max_duration_ticks}));
  CHECK(!check(RaceSettings()));
  CHECK(!check({.laps = max_race_laps + 1}));
  CHECK(!check({.duration_ticks = max_duration_ticks + 1}));
  CHECK(!check({.kind = static_cast<SessionKind>(3), .laps = 1}));
  CHECK(format_limits({.laps = 3, .duration_ticks = Tick{600} * 240}) == "3 laps or 10:00");
}

TEST_CASE("five lights come on one by one, and go out together at the start") {
  constexpr Tick start = Tick{7} * 240;
  for (Tick second = 0; second < 7; ++second) {
    const Tick lit = second < 2 ? 0 : second - 1;
    CHECK(start_lights(second * 240, start) == lit);
    CHECK(start_lights(second * 240 + 239, start) == lit);
  }
  CHECK(start_lights(start, start) == 0);
  CHECK(start_lights(0, 720) == 1);
  CHECK(start_lights(719, 720) == 5);
  CHECK(start_lights(0, 0) == 0);
}

TEST_CASE("when time is up, it is the leader's crossing that brings the flag") {
  Field field = timed_field(SessionKind::race, 16);
  field.join(0, {.station_m = -6, .speed_mps = 50});   // Ends laps at 7.7, 15.2 and 22.7 s.
  field.join(1, {.station_m = -12, .speed_mps = 45});  // At 8.6, 17.0 and 25.4 s.
  field.run_for(6);
  CHECK(field.race.time_left(field.world.state.tick) == 10'000'000);
  CHECK(!field.race.laps_left());
  field.run_for(12);
  CHECK(field.race.phase() == RacePhase::racing);
  CHECK(field.race.time_left(field.world.state.tick) == 0);
  SUBCASE("the leader goes on") {
    const std::vector<Standing> order = field.finish();
    CHECK(is_about(order[0].total_us, (6 + 3 * field.length_m()) / 50));
    CHECK(order[1].laps == 3);
  }
  SUBCASE("the leader retires") {
    field.leave(0);
    const Standing winner = field.finish().at(0);
    CHECK(winner.seat == 1);
    CHECK(winner.laps == 3);
  }
}

TEST_CASE("with both limits, the laps can end a race first") {
  Field field({.laps = 2, .duration_ticks = Tick{600} * 240}, 0);
  field.join(0, {.station_m = -6, .speed_mps = 50});
  field.run_for(8);
  CHECK(field.race.laps_left() == 1);
  CHECK(field.finish().at(0).laps == 2);
  CHECK(field.race.laps_left() == 0);
}

TEST_CASE("a lap begun before qualifying's time ran out counts, and one begun after does not") {
  Field field = timed_field(SessionKind::qualifying, 2);
  field.join(0, {.station_m = -100.01, .speed_mps = 50});  // At the line 0.2 ms late.
  field.join(1, {.station_m = -19.998, .speed_mps = 10});  // 0.2 ms early, and then takes 38 s.
  const std::vector<Standing> order = field.finish();
  CHECK(order[0].seat == 1);
  CHECK(order[0].status == RaceStatus::finished);
  CHECK(order[0].laps == 1);
  CHECK(to_seconds(order[0].best_lap_us.value()) == doctest::Approx(field.length_m() / 10));
  CHECK(order[1].laps == 0);
}

TEST_CASE("qualifying goes by the best valid lap, and not by distance") {
  Field field = timed_field(SessionKind::qualifying, 30);
  field.join(0, {.station_m = -6, .speed_mps = 40});
  field.join(1, {.station_m = -12, .speed_mps = 80, .offset_m = 10, .off_track = true});
  field.run_for(15);
  field.join(2, {.station_m = -6, .speed_mps = 50});
  field.run_for(8);
  field.leave(2);
  const std::vector<Standing> order = field.finish();
  CHECK(order[0].seat == 2);
  CHECK(order[1].seat == 0);
  CHECK(order[1].laps == 4);
  CHECK(!order[2].best_lap_us);
  CHECK(order[2].penalty_us == 0);
}

TEST_CASE("practice lasts its time, whatever the cars do") {
  Field field = timed_field(SessionKind::practice, 200);
  Tick extra_s = 0;
  SUBCASE("nobody comes") {}
  SUBCASE("a car stands on the grid") {
    field.join(0, {.station_m = -6});
  }
  SUBCASE("the only car leaves") {
    field.join(0, {.station_m = -6});
    field.run_for(1);
    field.leave(0);
  }
  SUBCASE("a car parked on a lap is given half a minute more") {
    field.join(0, {.station_m = -6, .speed_mps = 10});
    field.run_for(2);
    field.puppets[0]->speed_mps = 0;
    extra_s = 30;
  }
  field.finish();
  CHECK(field.world.state.tick == (200 + extra_s) * ticks_per_second);
}

TEST_CASE("a car that crawls cannot hold qualifying open") {
  Field field = timed_field(SessionKind::qualifying, 10);
  field.join(0, {.station_m = -1, .speed_mps = 1});
  CHECK(field.finish().at(0).status == RaceStatus::timed_out);
  CHECK(field.world.state.tick == Tick{10 + 377 / 8 + 30} * ticks_per_second);
}

TEST_CASE("in qualifying by laps, each car has its own") {
  Field field({.kind = SessionKind::qualifying, .laps = 2}, 0);
  field.join(0, {.station_m = -6, .speed_mps = 20});
  field.join(1, {.station_m = -12, .speed_mps = 60});
  const std::vector<Standing> order = field.finish();
  CHECK(order[0].laps == 2);
  CHECK(order[1].laps == 2);
}

TEST_CASE("a session ends when it has had too many entries, and its state still loads") {
  Field field = timed_field(SessionKind::practice, 600);
  while (field.race.phase() != RacePhase::over) {
    field.join(0, {.station_m = -6});
    field.run_for(0.005);
  }
  CHECK(field.race.entries().size() == max_entries);
  Race copy(field.world.scene, field.race.settings());
  const Track& track = field.world.track();
  CHECK(RulesCodec::load(RulesCodec::save(track, field.race), track, copy));
}

TEST_CASE("a steward's penalty changes the order even after the finish, and can be taken back") {
  Field field(1);
  field.join(0, {.station_m = -6, .speed_mps = 40});
  field.join(1, {.station_m = -12, .speed_mps = 40});
  const std::vector<Standing> before = field.finish();
  penalise(field, 0, 5);
  const Standing demoted = field.race.standings(field.world).at(1);
  CHECK(demoted.seat == 0);
  CHECK(demoted.total_us == before[0].total_us + 5'000'000);
  penalise(field, 0, -60);
  CHECK(field.race.new_penalties()[0].penalty_us == -5'000'000);
  penalise(field, 2, 5);  // Nobody's seat.
  CHECK(field.race.standings(field.world) == before);
}

TEST_CASE("a reset does not wipe out the shortcut before it") {
  Field field(1);
  field.join(0, {.station_m = -6, .speed_mps = 40});
  field.run_for(1);
  *field.puppets[0] = {34, 40, 10, true};
  field.run_for(1);  // Passes 40 m in 33 m, which the 10 m back to the road would outweigh.
  *field.puppets[0] = {73.5, 0};
  field.frame.events.push_back({.kind = EventKind::reset});
  field.run_for(0.1);
  CHECK(to_seconds(field.race.standings(field.world)[0].penalty_us) ==
        doctest::Approx(40.0 / 8 - 1).epsilon(0.01));
}

TEST_CASE("live timing shows the lap under way, and survives a snapshot") {
  Field field = timed_field(SessionKind::qualifying, 20);
  field.join(1, {.station_m = -40, .speed_mps = 40});
  field.frame.events.back().slot = 2;
  field.run_for(0.5);
  CHECK(!field.race.standings(field.world)[0].current_lap);
  field.run_for(15);
  penalise(field, 1, 3);
  const Standing live = field.race.standings(field.world)[0];
  CHECK(live.slot == 2);
  CHECK(is_about(live.last_lap.value().time_us, field.length_m() / 40));
  CHECK(live.current_lap.value().start_us == live.last_lap->end_us());
  CHECK(live.current_lap->valid);
  CHECK(live.current_lap->sector == 1);
  CHECK(is_about(live.current_lap->sector_us[0], to_seconds(live.last_lap->sector_us[0])));
  CHECK(live.current_lap->sector_us[1] == 0);

  Field restored = field;
  restored.race = Race(field.world.scene, field.race.settings());
  const Track& track = field.world.track();
  test::must(RulesCodec::load(RulesCodec::save(track, field.race), track, restored.race));
  CHECK(restored.race.standings(restored.world)[0] == live);
  CHECK(restored.finish() == field.finish());
}

}  // namespace
}  // namespace chicane
