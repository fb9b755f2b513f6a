// The marshal and the logbook, watching real cars.
#include "shared/race/marshal.hpp"

#include <doctest/doctest.h>

#include "shared/physics/world/snapshot.hpp"
#include "shared/race/logbook.hpp"
#include "tests/race/loops.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/world/allocations.hpp"

namespace chicane {
namespace {

/// Three cars on a ring so large that it is all but straight. They start on the grid.
struct Meeting {
  explicit Meeting(const Scene& scene = wide_scene(), RaceSettings settings = {.laps = 5})
      : world(test::must(make_world(scene))),
        race(scene, settings),
        marshal(scene),
        logbook(scene),
        frame(empty_frame(world)) {
    frame.events.reserve(max_events_per_frame);
    for (std::uint8_t seat = 0; seat < 3; ++seat) {
      frame.events.push_back({.kind = EventKind::join, .seat = seat, .slot = seat});
    }
    tick();
  }

  static Scene wide_scene() {
    Scene scene = test::ring_scene(3);
    scene.track = test::ring_track(2000, 3000);
    return scene;
  }

  CarState& car(std::uint32_t seat) { return world.state.cars[seat]; }

  void place(std::uint32_t seat, const Placement& placement) {
    spawn(world, seat, 0, placement);
    frame.inputs[seat] = Input{}.with(Button::clutch);
  }

  void tick() {
    step(world, frame);
    race.observe(world, frame);
    logbook.observe(world, race, frame, race.new_penalties());
    const std::span<const Event> calls = marshal.observe(world, race, frame);
    frame.events.assign(calls.begin(), calls.end());
    resets += std::ranges::count(calls, EventKind::reset, &Event::kind);
  }

  void run_for(double seconds) {
    for (int ticks = 0; ticks < seconds * ticks_per_second; ++ticks) {
      tick();
    }
  }

  void tap_reset(std::uint32_t seat) {
    const Input held = std::exchange(frame.inputs[seat], frame.inputs[seat].with(Button::reset));
    tick();
    frame.inputs[seat] = held;
  }

  World world;
  Race race;
  Marshal marshal;
  Logbook logbook;
  Frame frame;
  std::ptrdiff_t resets = 0;
};

TEST_CASE("neither the reset button nor a penalty changes the world") {
  Meeting plain;
  Meeting other;
  other.frame.inputs[0] = Input{}.with(Button::reset);
  other.frame.events = {{.kind = EventKind::penalty, .seconds = 5}};
  CHECK(check_frame(other.world.scene, other.frame));
  step(plain.world, plain.frame);
  step(other.world, other.frame);
  CHECK(state_hash(plain.world.state, 0) == state_hash(other.world.state, 0));
  other.frame.events[0].kind = EventKind::reset;
  CHECK(!check_frame(other.world.scene, other.frame));
}

TEST_CASE("in training, a held button resets a slow car at once, and again every 5 s") {
  Meeting meeting;
  meeting.place(0, {.station_m = 100});
  meeting.place(1, {.station_m = 80, .offset_m = 3, .speed_mps = 60});
  meeting.frame.inputs[0] = meeting.frame.inputs[1] = Input{}.with(Button::reset);
  const Tick first = meeting.world.state.tick;
  std::vector<Tick> resets;
  for (Tick tick = 0; tick <= Tick{5} * ticks_per_second; ++tick) {
    meeting.marshal.reset_at_once(meeting.world, meeting.frame);
    for (const Event& event : meeting.frame.events) {
      CHECK(event.seat == 0);
      resets.push_back(meeting.world.state.tick - first);
    }
    step(meeting.world, meeting.frame);
  }
  CHECK(resets == std::vector<Tick>{0, Tick{5} * ticks_per_second});
}

TEST_CASE("a slow car that asks is put back on the road, no further on, and not too often") {
  Meeting meeting;
  meeting.place(0, {.station_m = 500, .offset_m = 9});
  meeting.frame.inputs[0] = Input{}.with(Button::reset);
  const std::size_t before = test::allocations();
  meeting.tick();
  CHECK(test::allocations() == before);
  meeting.run_for(4.9);
  CHECK(meeting.resets == 1);
  CHECK(abs(meeting.car(0).place.offset_m) < 0.1F);
  CHECK(meeting.car(0).place.station_m < 500);
  meeting.run_for(0.2);
  CHECK(meeting.resets == 2);
  const LoggedIncident& logged = meeting.logbook.log().incidents.at(0);
  CHECK(logged.kind == IncidentKind::reset);
  CHECK(logged.at.offset_m == doctest::Approx(9).epsilon(0.01));
}

TEST_CASE("a fast car is refused a reset, and does not get it later") {
  Meeting meeting;
  meeting.place(0, {.station_m = 500, .speed_mps = 10});
  meeting.tap_reset(0);
  meeting.frame.inputs[0].brake = full_pedal;
  meeting.run_for(2);
  CHECK(length(meeting.car(0).body.velocity_mps) < 1);
  CHECK(meeting.resets == 0);
}

TEST_CASE("a reset waits for a car to pass") {
  Meeting meeting;
  meeting.place(0, {.station_m = 500, .offset_m = 9});
  meeting.place(1, {.station_m = 440, .speed_mps = 30});
  meeting.tap_reset(0);
  for (int tick = 0; tick < 2000 && meeting.resets == 0; ++tick) {
    meeting.tick();
  }
  CHECK(meeting.resets == 1);
  CHECK(meeting.car(1).place.station_m > 504);
  meeting.run_for(1);
  CHECK(meeting.logbook.log().contacts.empty());
}

TEST_CASE("of two cars that ask for one spot, only one gets it") {
  Meeting meeting;
  meeting.place(0, {.station_m = 500, .offset_m = 9});
  meeting.place(1, {.station_m = 501, .offset_m = -9});
  meeting.frame.inputs[1] = Input{}.with(Button::reset);
  meeting.tap_reset(0);
  meeting.run_for(1);
  CHECK(meeting.resets == 1);
}

TEST_CASE("a wreck on the road is retired after half a minute, and a parked car is not") {
  Meeting meeting;
  meeting.place(0, {.station_m = 500});
  meeting.place(1, {.station_m = 600, .offset_m = 9});
  for (const std::uint32_t seat : {0, 1}) {
    meeting.car(seat).damage.lost_parts = 1;
  }
  meeting.run_for(29);
  CHECK(meeting.race.status_of(0) == RaceStatus::racing);
  meeting.run_for(3);
  CHECK(meeting.race.status_of(0) == RaceStatus::retired);
  CHECK(meeting.race.status_of(1) == RaceStatus::racing);
  CHECK(meeting.race.status_of(2) == RaceStatus::racing);
  const LoggedIncident& logged = meeting.logbook.log().incidents.at(0);
  CHECK(logged.kind == IncidentKind::retirement);
  CHECK(logged.at.station_m == doctest::Approx(500).epsilon(0.001));
}

TEST_CASE("a car that has finished is taken off the road when it stops there") {
  Meeting meeting(Meeting::wide_scene(), {.kind = SessionKind::qualifying, .duration_ticks = 480});
  meeting.place(0, {.station_m = -6, .speed_mps = 20});
  meeting.run_for(4);
  CHECK(meeting.car(0).is(CarFlag::present));
  CHECK(!meeting.car(1).is(CarFlag::present));
  CHECK(meeting.race.status_of(1) == RaceStatus::finished);
  CHECK(meeting.logbook.log().incidents.empty());
}

TEST_CASE("a late joiner gets a grid slot that no car is on, or about to pass") {
  Meeting meeting;
  CHECK(!clear_grid_slot(meeting.world));
  meeting.place(1, {.station_m = 500});
  meeting.place(2, {.station_m = 600});
  CHECK(clear_grid_slot(meeting.world) == 1);
  meeting.place(2, {.station_m = -100, .speed_mps = 50});
  CHECK(!clear_grid_slot(meeting.world));
}

TEST_CASE("a shunt is one contact, with the right car and the closing speed") {
  Meeting meeting;
  meeting.place(0, {.station_m = 500, .speed_mps = 18});
  meeting.place(1, {.station_m = 500, .offset_m = 3, .speed_mps = 18});
  meeting.place(2, {.station_m = 506, .speed_mps = 10});
  meeting.frame.inputs[2].brake = 10;
  meeting.run_for(1.5);
  const std::vector<LoggedContact>& contacts = meeting.logbook.log().contacts;
  REQUIRE(contacts.size() == 1);
  CHECK(contacts[0].at.entry == 0);
  CHECK(contacts[0].other == 2);
  CHECK(contacts[0].closing_mps == doctest::Approx(8).epsilon(0.03));
  CHECK(contacts[0].at.station_m == doctest::Approx(503).epsilon(0.005));
}

TEST_CASE("a brush in passing closes at the sideways speed only") {
  Meeting meeting;
  meeting.place(0, {.station_m = 500, .offset_m = 2.6F, .heading_rad = -0.2F, .speed_mps = 10});
  meeting.place(1, {.station_m = 502});
  meeting.run_for(0.5);
  CHECK(meeting.logbook.log().contacts.at(0).closing_mps ==
        doctest::Approx(10 * std::sin(0.2)).epsilon(0.15));
}

TEST_CASE("a scrape along a barrier is one contact, and a later one is another") {
  Meeting meeting;
  for (const float station_m : {500.0F, 900.0F}) {
    meeting.place(0, {station_m, -10.2F, -0.3F, 20});
    meeting.run_for(0.7);
    meeting.place(0, {.station_m = station_m});
    meeting.run_for(1.1);
  }
  const std::vector<LoggedContact>& contacts = meeting.logbook.log().contacts;
  REQUIRE(contacts.size() == 2);
  CHECK(!contacts[0].other);
  CHECK(contacts[0].closing_mps == doctest::Approx(20 * std::sin(0.3)).epsilon(0.05));
}

TEST_CASE("a spell of going the wrong way is shown live, and logged once") {
  Meeting meeting;
  meeting.place(0, {.station_m = 500, .heading_rad = pi, .speed_mps = 15});
  meeting.run_for(2);
  CHECK(meeting.race.standings(meeting.world).front().wrong_way);
  const std::vector<LoggedIncident>& incidents = meeting.logbook.log().incidents;
  REQUIRE(incidents.size() == 1);
  CHECK(incidents[0].kind == IncidentKind::wrong_way);
  CHECK(incidents[0].duration_us == 1'900'000);
}

TEST_CASE("a full list stops growing, and the log says so") {
  Meeting meeting;
  while (meeting.world.state.tick < 200) {
    meeting.frame.events.assign(max_events_per_frame, {.kind = EventKind::penalty, .seconds = 1});
    meeting.tick();
  }
  CHECK(meeting.logbook.log().penalties.size() == max_logged_incidents);
  CHECK(meeting.logbook.log().truncated);
}

}  // namespace
}  // namespace chicane
