// A room's programme, its holds, and what an admin can do to it.

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/formats/content/cars/load_car.hpp"
#include "tests/server/simulation.hpp"
#include "tests/support/must.hpp"
#include "tests/support/ring_track.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

RaceSettings timed(SessionKind kind, Tick seconds) {
  return {.kind = kind, .duration_ticks = seconds * ticks_per_second};
}

RoomSettings open_room(Pace pace, std::uint32_t wait_for, std::vector<RaceSettings> sessions) {
  RoomSettings room = ring_room(Mode::race, pace, wait_for);
  room.sessions = std::move(sessions);
  room.once = false;
  return room;
}

std::vector<Identity> house_drivers(int count) {
  std::vector<Identity> drivers;
  for (int number = 1; number <= count; ++number) {
    drivers.push_back(request_of(fmt::format("House {}", number)).driver);
  }
  return drivers;
}

std::shared_ptr<const CarModel> builtin_car(const std::string& name) {
  std::vector<std::string> warnings;
  return must(load_car(name, warnings));
}

std::vector<std::string> order_in(const SessionResult& result) {
  std::vector<std::string> names;
  names.reserve(result.placings.size());
  for (const Placing& placing : result.placings) {
    names.push_back(placing.driver.name);
  }
  return names;
}

const RosterLine& line_of(LockstepClient& client, std::string_view name) {
  const std::vector<RosterLine>& lines = client.roster().lines;
  const auto line = std::ranges::find(lines.rbegin(), lines.rend(), name, &RosterLine::name);
  REQUIRE(line != lines.rend());
  return *line;
}

void await_results(Simulation& simulation, std::size_t count) {
  simulation.run_until([&] { return simulation.recorder.results.size() >= count; });
}

/// Drives with one input, whatever happens.
auto holding(Input input) {
  return [input](LockstepClient& client, Instant now) {
    if (client.state() == ClientState::driving && client.heat().wants_input(now)) {
      client.heat().drive(input, 4, now);
    }
  };
}

TEST_CASE("a weekend runs its sessions on each track, and qualifying sets the grid") {
  RoomSettings room =
      open_room(Pace::stepped, 3,
                {timed(SessionKind::practice, 5), timed(SessionKind::qualifying, 20), {.laps = 1}});
  room.tracks.push_back(must(track_from_text(ring_track_csv(36), "wide.csv")));
  room.cars.push_back(builtin_car("formula"));
  Simulation simulation(room);
  // The names put the quick car last on the first grid, and Ann never leaves it.
  JoinRequest quick = request_of("Cy");
  quick.car_name = "formula";
  simulation.join(request_of("Ann")).drive = holding({.brake = full_pedal});
  LockstepClient& bob = simulation.join(request_of("Bob")).lockstep();
  simulation.join(quick);

  await_results(simulation, 2);
  const std::vector<SessionResult>& results = simulation.recorder.results;
  const std::vector<std::string> qualified = order_in(results[1]);
  CHECK(results[0].results.settings.kind == SessionKind::practice);
  CHECK(qualified.back() == "Ann");
  CHECK(placing_of(results[1], "Cy").standing.model == 1);
  CHECK(*results[1].placings[0].standing.best_lap_us <
        *results[1].placings[1].standing.best_lap_us);

  await_results(simulation, 3);
  for (std::uint32_t slot = 0; slot < qualified.size(); ++slot) {
    CHECK(placing_of(results[2], qualified[slot]).standing.slot == slot);
  }

  await_results(simulation, 4);
  CHECK(results[2].results.track.name == "ring");
  CHECK(results[3].results.track.name == "wide");
  CHECK(results[3].placings.size() == 3);
  CHECK(bob.venue()->track->spec().name == "wide");
  CHECK(bob.tally().hash_mismatches == 0);
}

TEST_CASE("new settings between qualifying and the race keep the drivers, the track and the grid") {
  RoomSettings room =
      open_room(Pace::stepped, 2, {timed(SessionKind::qualifying, 20), {.laps = 5}});
  Simulation simulation(room);
  simulation.join(request_of("Ann")).drive = holding({.brake = full_pedal});
  LockstepClient& bob = simulation.join(request_of("Bob")).lockstep();
  simulation.run_until([&] { return simulation.server.room().is_busy(); });
  simulation.run_until([&] { return !simulation.server.room().is_busy(); });

  room.tracks.insert(room.tracks.begin(), must(track_from_text(ring_track_csv(36), "wide.csv")));
  room.cars = {builtin_car("formula")};
  room.sessions = {
      timed(SessionKind::practice, 5), timed(SessionKind::qualifying, 20), {.laps = 1}};
  simulation.server.room().reconfigure(room, simulation.now);
  await_results(simulation, 2);

  const SessionResult& race = simulation.recorder.results[1];
  CHECK(race.results.settings == room.sessions.back());
  CHECK(race.results.track.name == "ring");
  CHECK(placing_of(race, "Bob").standing.slot == 0);
  CHECK(placing_of(race, "Ann").standing.slot == 1);
  CHECK(bob.venue()->models.front()->spec().name == "formula");
  CHECK(bob.tally().hash_mismatches == 0);
}

TEST_CASE("new settings send away only those whom they would not let in") {
  RoomSettings room = open_room(Pace::stepped, 4, {{.laps = 1}});
  Simulation simulation(room);
  std::vector<LockstepClient*> clients;
  for (const char* name : {"Ann", "Bob", "Cy"}) {
    clients.push_back(&simulation.join(request_of(name)).lockstep());
    simulation.run_for(1s);
  }
  const auto reconfigure = [&] {
    simulation.server.room().reconfigure(room, simulation.now);
    simulation.run_for(1s);
  };

  room.seats = 2;
  reconfigure();
  CHECK(clients[0]->state() == ClientState::waiting);
  CHECK(clients[1]->state() == ClientState::waiting);
  CHECK(clients[2]->error().message == "the room is full, with 2 drivers");

  room.password = "a-secret";
  reconfigure();
  CHECK(clients[0]->error().message == "the room has a new password");
  CHECK(simulation.server.room().view().drivers == 0);
}

TEST_CASE("a room keeps its id for as long as its name is listed, and no id is used twice") {
  const auto named = [](const std::string& name, std::uint32_t laps) {
    RoomSettings room = open_room(Pace::stepped, 0, {{.laps = laps}});
    room.name = name;
    room.cars = {builtin_car("gt")};
    return room;
  };
  const RoomList first = revise_rooms({}, {named("a", 1), named("b", 1), named("c", 1)});
  const RoomList second = revise_rooms(first, {named("b", 2), named("a", 1)});
  const RoomList third = revise_rooms(second, {named("c", 1)});

  CHECK(second.find("a")->definition == first.find("a")->definition);
  CHECK(second.find("b")->id == first.find("b")->id);
  CHECK(second.find("b")->settings().sessions.front().laps == 2);
  CHECK(first.find("b")->settings().sessions.front().laps == 1);
  CHECK(second.find("c") == nullptr);
  CHECK(std::ranges::count(first.rooms, third.find("c")->id, &RegisteredRoom::id) == 0);
}

TEST_CASE("a room asks for a track's plans only when it needs them, and never waits for one") {
  RoomSettings settings = open_room(Pace::stepped, 0, {{.laps = 1}});
  settings.tracks.assign(64, settings.tracks.front());
  settings.cars.push_back(builtin_car("formula"));
  settings.bots = house_drivers(1);
  std::deque<std::promise<std::shared_ptr<const DrivingPlan>>> asked;
  Outbox outbox;
  Recorder recorder;
  Room room(settings, 1, outbox, recorder, [&](const auto&, const auto&, Skill) -> FuturePlan {
    return asked.emplace_back().get_future();
  });
  room.update(1s);
  REQUIRE(asked.size() == 1);
  CHECK(!room.view().roster.under_way);

  asked[0].set_value(plan_driving(*settings.tracks[0], *settings.cars[0]));
  room.update(room.next_wake());
  CHECK(room.view().roster.under_way);
  CHECK(asked.size() == 2);
}

TEST_CASE("a driver who comes late to a practice drives in it, in a filler's seat") {
  RoomSettings room = open_room(Pace::realtime, 0, {timed(SessionKind::practice, 40), {.laps = 1}});
  room.fillers = house_drivers(3);
  Simulation simulation(room);
  simulation.run_for(10s);
  CHECK(simulation.recorder.grid.empty());  // Fillers do not race for nobody.

  LockstepClient& ann = simulation.join(request_of("Ann")).lockstep();
  simulation.run_for(8s);
  CHECK(simulation.recorder.grid.size() == 3);
  LockstepClient& bob = simulation.join(request_of("Bob"), {.delay = 30ms}).lockstep();
  simulation.run_until([&] { return simulation.recorder.grid.size() == 4; });
  simulation.run_for(1s);
  CHECK(line_of(ann, "Bob").entry == 3);
  CHECK(line_of(ann, "Bob").seat == bob.heat().start().seat);
  CHECK(std::ranges::count(ann.roster().lines, true, &RosterLine::here) == 3);

  await_results(simulation, 1);
  CHECK(placing_of(simulation.recorder.results[0], "Bob").standing.laps > 0);
  CHECK(bob.tally().hash_mismatches == 0);
  await_results(simulation, 2);
  std::vector<std::string> raced = order_in(simulation.recorder.results[1]);
  std::ranges::sort(raced);
  CHECK(raced == std::vector<std::string>{"Ann", "Bob", "House 1"});
}

TEST_CASE("a weekend that everybody leaves is stopped, and begins again for the next visitor") {
  RoomSettings room = open_room(Pace::realtime, 0, {timed(SessionKind::practice, 5), {.laps = 99}});
  room.fillers = house_drivers(3);
  Simulation simulation(room);
  LockstepClient& ann = simulation.join(request_of("Ann")).lockstep();
  await_results(simulation, 1);
  simulation.run_for(intermission + 5s);
  ann.end(std::nullopt);
  simulation.run_for(desertion_limit - 1s);
  CHECK(simulation.recorder.results.size() == 1);
  simulation.run_for(10min);
  REQUIRE(simulation.recorder.results.size() == 2);
  CHECK_FALSE(simulation.recorder.results[1].results.complete);

  LockstepClient& bob = simulation.join(request_of("Bob")).lockstep();
  simulation.run_for(2s);
  CHECK(bob.heat().start().setup.race.kind == SessionKind::practice);
}

TEST_CASE("a client that comes and goes neither floods the others nor closes a practice") {
  Simulation simulation(open_room(Pace::realtime, 1, {timed(SessionKind::practice, 600)}));
  std::size_t roster_bytes = 0;
  simulation.server.edit = [&](const OutgoingMessage& post) {
    const bool is_roster =
        post.peer == 1 && std::holds_alternative<message::Roster>(*decode_message(*post.message));
    roster_bytes += is_roster ? post.message->size() : 0;
  };
  simulation.join(request_of("Ann"));
  simulation.run_for(5s);
  for (int visit = 0; visit < 60; ++visit) {
    LockstepClient& pest = simulation.join(request_of(fmt::format("{:x<60}", visit))).lockstep();
    simulation.run_for(500ms);
    pest.end(std::nullopt);
  }
  CHECK(roster_bytes * 8 < std::size_t{4000} * 35);
  CHECK(simulation.recorder.grid.size() <= 12);
}

TEST_CASE("a driver who is back before its old connection has timed out takes its place") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 2));
  LockstepClient& before = simulation.join(request_of("Ann")).lockstep();
  simulation.run_for(1s);
  LockstepClient& after = simulation.join(request_of("Ann")).lockstep();
  simulation.run_for(1s);
  CHECK(before.error().message == "this driver has joined again");
  CHECK(after.state() == ClientState::waiting);
}

TEST_CASE("a spectator who is refused a seat goes on watching") {
  RoomSettings room = ring_room(Mode::race, Pace::realtime, 1);
  room.once = false;
  room.seats = 1;
  Simulation simulation(room);
  simulation.join(request_of("Ann"));
  JoinRequest to_watch = request_of("Bob");
  to_watch.spectator = true;
  LockstepClient& watching = simulation.join(to_watch).lockstep();
  simulation.run_for(1s);
  LockstepClient& driving = simulation.join(request_of("Bob")).lockstep();
  simulation.run_for(1s);
  CHECK(driving.error().message.starts_with("the room is full"));
  CHECK(watching.state() == ClientState::watching);
}

TEST_CASE("a room can hold its start until the drivers are ready, but not for one of many") {
  RoomSettings room = open_room(Pace::realtime, 0, {{.laps = 1}});
  room.start = StartRule::ready;
  Simulation simulation(room);
  std::vector<LockstepClient*> clients;
  for (const char* name : {"Ann", "Bob", "Cy"}) {
    JoinRequest request = request_of(name);
    request.waiting = true;
    clients.push_back(&simulation.join(request).lockstep());
  }
  clients[0]->set_waiting(false);
  simulation.run_for(2 * straggler_limit);
  CHECK(clients[1]->roster().hold == Hold::ready);
  CHECK_FALSE(line_of(*clients[1], "Ann").waiting);
  CHECK(line_of(*clients[1], "Cy").waiting);

  clients[1]->set_waiting(false);
  simulation.run_for(straggler_limit - 1s);
  CHECK(simulation.recorder.grid.empty());
  SUBCASE("the last is ready") {
    clients[2]->set_waiting(false);
    simulation.run_for(1500ms);
  }
  SUBCASE("the last never is") {
    simulation.run_for(3s);
  }
  CHECK(simulation.recorder.grid.size() == 3);
}

TEST_CASE("an admin starts, restarts and skips sessions, penalises, and kicks") {
  RoomSettings settings =
      open_room(Pace::realtime, 0, {timed(SessionKind::qualifying, 600), {.laps = 1}});
  settings.start = StartRule::admin;
  Simulation simulation(settings);
  Room& room = simulation.server.room();
  const std::vector<SessionResult>& results = simulation.recorder.results;
  CHECK(room.go().error().message == "there is no driver to start with");
  CHECK(room.restart(simulation.now).error().message == "no session is under way");

  LockstepClient& ann = simulation.join(request_of("Ann")).lockstep();
  LockstepClient& bob = simulation.join(request_of("Bob")).lockstep();
  simulation.run_for(30s);
  CHECK(ann.roster().hold == Hold::admin);
  const auto go = [&] {
    REQUIRE(room.go());
    simulation.run_until([&] { return ann.state() == ClientState::driving; });
    simulation.run_for(1s);
  };

  go();
  REQUIRE(room.restart(simulation.now));
  simulation.run_for(30s);
  CHECK(ann.roster().session == SessionKind::qualifying);
  CHECK(ann.state() == ClientState::waiting);
  REQUIRE(room.skip(simulation.now));

  go();
  CHECK(ann.roster().session == SessionKind::race);
  CHECK_FALSE(room.decide({.driver = "Cy", .penalty_us = 5'000'000}));
  REQUIRE(room.decide({.driver = "Ann", .penalty_us = 7'000'000}));
  CHECK_FALSE(room.kick("Cy", ""));
  REQUIRE(room.kick("Bob", "ramming"));
  await_results(simulation, 2);
  CHECK(bob.error().message == "kicked by an admin: ramming");
  CHECK_FALSE(results[0].results.complete);
  CHECK(placing_of(results[1], "Ann").standing.penalty_us == 7'000'000);
  CHECK(placing_of(results[1], "Bob").standing.status == RaceStatus::retired);
}

TEST_CASE("a room fixes assists and damage, and can refuse bots and other cars") {
  RoomSettings room = open_room(Pace::realtime, 1, {{.laps = 1}});
  room.world = {.damage = DamageMode::off, .abs_allowed = false};
  room.admits_bots = false;
  Simulation simulation(room);
  JoinRequest person = request_of("Ann");
  person.driver.bot = false;
  JoinRequest choosy = request_of("Cy");
  choosy.driver.bot = false;
  choosy.car = builtin_car("rally");
  LockstepClient& refused = simulation.join(request_of("Bob")).lockstep();
  LockstepClient& carless = simulation.join(choosy).lockstep();
  LockstepClient& ann = simulation.join(person).lockstep();
  simulation.run_for(1s);
  CHECK(refused.error().message == "this room does not take bots");
  CHECK(carless.error().message == "the room does not have the car 'rally'; it has 'gt'");
  CHECK(ann.heat().start().setup.world.damage == DamageMode::off);
  CHECK_FALSE(ann.heat().start().setup.world.abs_allowed);
  CHECK(ann.heat().start().setup.world.tcs_allowed);
}

TEST_CASE("a driver who asks for a reset gets an event in a race, and a new run in a time trial") {
  const Input asking = Input{}.with(Button::reset);
  Simulation race(ring_room(Mode::race, Pace::realtime, 1));
  race.join(request_of("Ann")).drive = holding(asking);
  race.run_for(6s);
  CHECK(std::ranges::count_if(race.recorder.frames, [](const Frame& frame) {
          return std::ranges::count(frame.events, EventKind::reset, &Event::kind) > 0;
        }) == 1);

  Simulation trial(ring_room(Mode::time_trial, Pace::realtime, 1));
  SimulatedClient& ann = trial.join(request_of("Ann"));
  ann.drive = holding(asking);
  trial.run_for(3500ms);
  CHECK(ann.lockstep().tally().heats == 4);  // One a second.
}

TEST_CASE("a filler gives way to a visitor of an endless time trial, and returns after it") {
  RoomSettings room = ring_room(Mode::time_trial, Pace::realtime, 0);
  room.sessions = {{}};
  room.once = false;
  room.fillers = house_drivers(2);
  Simulation simulation(room);
  LockstepClient& ann = simulation.join(request_of("Ann")).lockstep();
  const auto filler_laps = [&] {
    return placing_of({.placings = simulation.server.room().view().placings}, "House 1")
        .standing.laps;
  };
  simulation.run_for(30s);

  LockstepClient& bob = simulation.join(request_of("Bob")).lockstep();
  simulation.run_for(2s);
  const std::uint32_t before = filler_laps();
  simulation.run_for(30s);
  CHECK_FALSE(line_of(ann, "House 1").here);
  CHECK(filler_laps() == before);

  bob.end(std::nullopt);
  simulation.run_for(30s);
  CHECK(line_of(ann, "House 1").here);
  CHECK(filler_laps() > before);
}

TEST_CASE("an endless time trial reports each new best, and takes a driver back with its laps") {
  RoomSettings room = ring_room(Mode::time_trial, Pace::realtime, 0);
  room.sessions = {{}};
  room.once = false;
  room.cars.push_back(builtin_car("formula"));
  Simulation simulation(room);
  const std::vector<Ghost>& laps = simulation.recorder.laps;
  JoinRequest request = request_of("Ann");
  request.car_name = "formula";
  const auto standing = [&] { return simulation.server.room().view().placings.at(0).standing; };

  LockstepClient& first = simulation.join(request).lockstep();
  simulation.run_until([&] { return !laps.empty() && standing().laps == 4; });
  first.end(std::nullopt);
  simulation.run_for(10min);
  CHECK(standing().status == RaceStatus::retired);
  CHECK(laps.back().claim.lap_us == standing().best_lap_us);
  CHECK(laps.back().scene.models.at(0) == room.cars[1]);
  CHECK(std::ranges::adjacent_find(laps, std::less_equal{}, [](const Ghost& ghost) {
          return ghost.claim.lap_us;
        }) == laps.end());

  LockstepClient& second = simulation.join(request).lockstep();
  simulation.run_until([&] { return standing().laps == 5; });
  CHECK(line_of(second, "Ann").best_lap_us >= standing().best_lap_us);
  CHECK(simulation.recorder.results.empty());

  second.end(std::nullopt);
  simulation.run_for(1s);
  simulation.join(request_of("Ann", "another key"));
  simulation.run_for(1s);
  CHECK(standing().laps == 5);
}

TEST_CASE("a stream joins the same room, and keeps its car only if it broke") {
  Simulation simulation(ring_room(Mode::race, Pace::realtime, 2));
  simulation.join(request_of("Ann"));
  StreamListener& streams = simulation.server.connections.streams();
  LockstepClient bob(request_of("Bob"));
  std::uint64_t stream = 0;
  const auto connect = [&](std::string_view signed_origin) {
    bob.bind(websocket_binding(signed_origin));
    streams.open(++stream, {}, "https://race.example", simulation.now);
    simulation.run_until([&] {
      for (const StreamWrite& write : streams.take_writes()) {
        if (write.stream == stream) {
          bob.receive(*write.message, simulation.now);
        }
      }
      for (const Outgoing& outgoing : bob.take_outgoing(simulation.now)) {
        streams.receive(stream, *outgoing.message);
      }
      return bob.has_ended() || bob.state() == ClientState::driving;
    });
  };

  SUBCASE("signed for another site") {
    connect("https://elsewhere.example");
    CHECK(bob.error().message == "the signature is not that of the driver's key");
  }
  for (const bool broken : {true, false}) {
    SUBCASE(broken ? "broken" : "closed") {
      connect("https://race.example");
      simulation.run_for(1s);
      streams.close(stream, broken);
      simulation.run_for(1s);
      bob.disconnect({}, simulation.now);
      REQUIRE(bob.start_reconnect(simulation.now));
      connect("https://race.example");
      CHECK((bob.state() == ClientState::driving) == broken);
    }
  }
}

}  // namespace
}  // namespace chicane::test
