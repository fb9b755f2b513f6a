// The gateway with no sockets and no clock. The track is an anticlockwise ring, so its middle is to
// a car's left, and every distance on it has a formula.

#include <cmath>
#include <numbers>

#include <doctest/doctest.h>

#include "client/scr/local_race.hpp"
#include "shared/base/random.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/physics/world/spawn.hpp"
#include "shared/race/endurance_options.hpp"
#include "tests/scr/stock_bot.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"
#include "tests/support/ring_track.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;
using ScrTexts = std::vector<std::string>;

constexpr double scr_ring_m = 400;
constexpr double scr_degree = std::numbers::pi / 180;

Venue scr_venue() {
  static std::vector<std::string> warnings;
  static const Venue venue{must(track_from_text(ring_track_csv(scr_ring_m), "ring.csv")),
                           {must(load_car("gt", warnings))}};
  return venue;
}

/// A local race, with the test in the place of its bots.
struct ScrBench {
  explicit ScrBench(std::size_t bots = 1, std::size_t built_in = 0, float fuel_rate = 0)
      : ports(bots, ScrPort(10s)),
        race(must(ScrLocalRace::prepare({.venue = scr_venue(),
                                         .fuel_rate = fuel_rate,
                                         .names = ScrTexts(bots + built_in, "Bot"),
                                         .owner = KeyPair::generate()},
                                        ports))) {}

  void tell(std::size_t port, const std::string& text, std::uint16_t sender = 1) {
    ports[port].receive({.port = sender}, Bytes(text.begin(), text.end()), now);
  }

  ScrTexts hear(std::size_t port = 0) {
    must(race.update(now));
    ScrTexts texts;
    for (const ScrDatagram& datagram : ports[port].take_outgoing()) {
      texts.push_back(scr_text({datagram.bytes.begin(), datagram.bytes.end()}));
    }
    return texts;
  }

  /// For a lone bot: says the same thing so many times, and gives the last answer.
  ScrReading say(const std::string& text, int times = 1) {
    ScrTexts texts;
    for (int i = 0; i < times; ++i) {
      tell(0, text);
      texts = hear();
    }
    return ScrReading(texts.at(texts.size() - 1));
  }

  void pass_countdown() {
    say("SCR");
    REQUIRE(say("(brake 1)", 49)("curLapTime") == 0);
  }

  const CarState& car() const { return race.heat().world().state.cars[0]; }

  Instant now{};
  std::vector<ScrPort> ports;
  ScrLocalRace race;
};

/// The first car's sensors, in a world that the test arranges.
struct ScrStudio {
  explicit ScrStudio(const Placement& placement, const std::string& hello = "SCR") {
    bench.say(hello);
    world = bench.race.heat().world();
    spawn(world, 0, 0, placement);
  }

  CarState& car(std::size_t seat = 0) { return world.state.cars[seat]; }

  /// A level vector, from its parts ahead of the first car and to its left.
  Vec3 beside(double ahead, double left) {
    const double yaw = yaw_rad(car().body.orientation);
    return {static_cast<float>(ahead * std::cos(yaw) - left * std::sin(yaw)),
            static_cast<float>(ahead * std::sin(yaw) + left * std::cos(yaw)), 0};
  }

  ScrReading read(const std::string& action = "(accel 0)") {
    bench.tell(0, action);
    bench.ports[0].show({bench.race.heat(), world, 0}, bench.now);
    return ScrReading(bench.hear().at(0));
  }

  ScrBench bench{1, 2};
  World world;
};

/// Where a ray first meets either edge of the ring, from a car that is `inward_m` off the centre
/// line. The ray points `left_rad` from the road's direction.
double ring_range_m(double inward_m, double left_rad) {
  const double radius_m = scr_ring_m - inward_m;
  const double along_m = radius_m * std::sin(left_rad);
  const auto half_chord_m = [&](double edge_m) {
    return std::sqrt(edge_m * edge_m - radius_m * radius_m + along_m * along_m);
  };
  const double inner_m = along_m - half_chord_m(scr_ring_m - 7);
  return inner_m > 0 ? inner_m : along_m + half_chord_m(scr_ring_m + 7);
}

doctest::Approx within_a_percent(double value) {
  return doctest::Approx(value).epsilon(0.01).scale(0.01);
}

TEST_CASE("fuel is in litres, and falls as the engine works") {
  ScrBench bench(1, 0, 10);
  bench.pass_countdown();
  const double full_l = bench.say("(brake 1)")("fuel");
  const double left_l = bench.say("(accel 1)(gear 1)", 100)("fuel");
  CHECK(left_l < full_l - 0.05);
  // A litre of petrol weighs three quarters of a kilogram.
  CHECK(std::abs(0.75 * left_l - bench.race.heat().world().state.conditions[0].fuel_kg) < 0.001);
}

TEST_CASE("a bot is told once that it cannot ask for the stops of a session") {
  ScrStudio studio({});
  Scene scene = studio.world.scene;
  scene.settings.endurance = must(plan_endurance(scr_venue(), {.stops = 1}, 3, {}));
  scene.settings.revision = lowest_revision(scene.settings);
  scene.settings.start_tick = 0;
  studio.read();
  CHECK(studio.bench.ports[0].take_warnings().empty());
  studio.world = must(make_world(scene));
  spawn(studio.world, 0, 0, {});
  studio.read();
  studio.read();
  CHECK(studio.bench.ports[0].take_warnings() ==
        ScrTexts{"this session has pit stops, but SCR has no way to ask for one"});
}

TEST_CASE("the sensors come in the protocol's order, each with its number of values") {
  ScrBench bench;
  bench.tell(0, "SCR-my-bot");
  const ScrTexts texts = bench.hear();
  REQUIRE(texts.size() == 2);
  CHECK(texts[0] == "***identified***");
  const ScrReading sensors(texts[1]);
  CHECK(sensors.names == ScrTexts{"angle", "curLapTime", "damage", "distFromStart", "distRaced",
                                  "fuel", "gear", "lastLapTime", "opponents", "racePos", "rpm",
                                  "speedX", "speedY", "speedZ", "track", "trackPos", "wheelSpinVel",
                                  "z", "focus"});
  const std::map<std::string, std::size_t> lists{
      {"opponents", 36}, {"track", 19}, {"wheelSpinVel", 4}, {"focus", 5}};
  for (const auto& [name, values] : sensors.values) {
    CHECK(values.size() == (lists.contains(name) ? lists.at(name) : 1));
  }
  for (const char* integer : {"(damage 0)", "(gear 1)", "(racePos 1)"}) {
    CHECK(texts[1] == Contains(integer));
  }
  CHECK(sensors("fuel") == 94);
  CHECK(sensors("distRaced") == 0);
  CHECK(sensors("lastLapTime") == 0);
  CHECK(sensors.values.at("focus") == std::vector(5, -1.0));
  CHECK(sensors.values.at("opponents") == std::vector(36, 200.0));
}

TEST_CASE("a car left of the middle with its nose to the right reads as geometry says") {
  ScrStudio studio({.station_m = 300, .offset_m = 3.5F, .heading_rad = -0.2F});
  const ScrReading sensors = studio.read("(focus -40)");
  CHECK(sensors("angle") == within_a_percent(0.2));
  CHECK(sensors("trackPos") == within_a_percent(0.5));
  CHECK(sensors("distFromStart") == within_a_percent(300));
  CHECK(sensors("z") == within_a_percent(0.42));
  for (int i = 0; i < 19; ++i) {
    const double left_rad = (90 - 10 * i) * scr_degree - 0.2;
    CHECK(sensors("track", i) == within_a_percent(ring_range_m(3.5, left_rad)));
  }
  for (int i = 0; i < 5; ++i) {
    CHECK(sensors("focus", i) == within_a_percent(ring_range_m(3.5, (42 - i) * scr_degree - 0.2)));
  }
  CHECK(studio.read("(focus 360)")("focus", 2) == -1);
}

TEST_CASE("the hello aims the range finders, negative to the left") {
  const ScrReading sensors =
      ScrStudio({.station_m = 300, .offset_m = -2}, "SCR(init 90 -90.0 0 -.5 180)").read();
  CHECK(sensors("track", 0) == within_a_percent(5));
  CHECK(sensors("track", 1) == within_a_percent(9));
  CHECK(sensors("track", 2) == within_a_percent(ring_range_m(-2, 0)));
  CHECK(sensors("track", 3) == within_a_percent(ring_range_m(-2, 0.5 * scr_degree)));
  CHECK(sensors("track", 4) == within_a_percent(ring_range_m(-2, 0)));
  CHECK(sensors("track", 18) == within_a_percent(5));
}

TEST_CASE("off the track, every range is -1") {
  const ScrReading sensors = ScrStudio({.station_m = 300, .offset_m = -8.4F}).read("(focus 0)");
  CHECK(sensors("trackPos") == within_a_percent(-1.2));
  CHECK(sensors.values.at("track") == std::vector(19, -1.0));
  CHECK(sensors.values.at("focus") == std::vector(5, -1.0));
}

TEST_CASE("speeds, wheels, revs and damage have the protocol's units and order") {
  ScrStudio studio({.station_m = 300, .heading_rad = 0.7F});
  studio.car().body.velocity_mps = studio.beside(20, 5) + Vec3{0, 0, 1};
  studio.car().wheels.spin_radps = {11, 12, 21, 22};  // The left wheel of each axle is first.
  studio.car().engine_radps = 600;
  studio.car().damage.front_m = 0.25F;
  const ScrReading sensors = studio.read();
  CHECK(sensors("speedX") == within_a_percent(72));
  CHECK(sensors("speedY") == within_a_percent(18));
  CHECK(sensors("speedZ") == within_a_percent(3.6));
  CHECK(sensors.values.at("wheelSpinVel") == std::vector{12.0, 11.0, 22.0, 21.0});
  CHECK(sensors("rpm") == 6000);
  CHECK(sensors("damage") == 250);
}

TEST_CASE("opponents go clockwise from behind, and the nearest in a sector counts") {
  ScrStudio studio({.station_m = 300, .heading_rad = 0.4F});
  struct Sighting {
    double ahead_m;
    double left_m;
    std::size_t sector;
  };
  for (const auto [ahead_m, left_m, sector] : std::vector<Sighting>{{-9, 0.1, 0},
                                                                    {-6, 5, 3},
                                                                    {-0.1, 4, 8},
                                                                    {0.1, 4, 9},
                                                                    {30, 5, 17},
                                                                    {30, 0.1, 17},
                                                                    {30, -0.1, 18},
                                                                    {30, -5, 18},
                                                                    {-0.1, -3, 27},
                                                                    {-9, -0.1, 35}}) {
    for (const int seat : {1, 2}) {
      studio.car(seat) = studio.car();
      studio.car(seat).body.position_m =
          displaced(studio.car().body.position_m, studio.beside(ahead_m * seat, left_m * seat));
    }
    const std::vector<double> opponents = studio.read().values.at("opponents");
    CHECK(opponents[sector] == within_a_percent(std::hypot(ahead_m, left_m)));
    CHECK(std::ranges::count(opponents, 200.0) == 35);
  }
}

TEST_CASE("readings are 5, 5, 5, 5 and 4 ticks apart, and the clock counts up to the lights") {
  ScrBench bench;
  CHECK(bench.say("SCR")("curLapTime") == doctest::Approx(-1 + 5.0 / 240).epsilon(1e-4));
  for (const Tick tick : {10, 15, 20, 24, 29, 34, 39, 44, 48}) {
    const double lap_s = bench.say("(accel 1)")("curLapTime");
    CHECK(bench.race.heat().tick() == Tick{2} * ticks_per_second + tick);
    CHECK(lap_s == doctest::Approx(-1 + static_cast<double>(tick) / 240).epsilon(1e-4));
  }
}

TEST_CASE("a bot gets 50 messages before the start, and is moving by its 100th") {
  ScrBench bench;
  int messages = 0;
  for (ScrReading sensors = bench.say("SCR"); sensors("curLapTime") <= 0;
       sensors = bench.say("(accel 1)")) {
    ++messages;
  }
  CHECK(messages == 50);
  CHECK(bench.say("(accel 1)", 49)("speedX") > 10);
}

TEST_CASE("actions work the steering, the gears and the clutch") {
  ScrBench bench;
  bench.pass_countdown();
  bench.say("(steer 1)", 20);
  CHECK(bench.car().steer_rad == doctest::Approx(0.366519).epsilon(1e-3));
  CHECK(bench.say("(brake 1) (gear 4.000)", 6)("gear") == 4);
  CHECK(bench.say("(brake 1)(steer 0)", 20)("gear") == 1);
  CHECK(std::abs(bench.say("(clutch 1)(accel 1)", 50)("speedX")) < 0.5);

  const ScrReading backing = bench.say("(gear -1)(accel 0.3)", 100);
  CHECK(backing("gear") == -1);
  CHECK(backing("speedX") < -5);
  CHECK(backing("distRaced") < -1);
  CHECK(bench.ports[0].take_warnings().empty());
}

TEST_CASE("steering left turns the nose left, and spins the right wheels faster") {
  ScrBench bench;
  bench.pass_countdown();
  const ScrReading sensors = bench.say("(accel 0.3)(steer 0.5)", 80);
  CHECK(sensors("angle") < -0.05);
  CHECK(sensors("wheelSpinVel", 0) > sensors("wheelSpinVel", 1));
}

TEST_CASE("a bot that stays in first gear meets the limiter near 9,150") {
  ScrBench bench;
  ScrReading sensors = bench.say("SCR");
  for (int step = 0; step < 400; ++step) {
    sensors = bench.say("(gear 1)" + stock_action(sensors, 300));
  }
  CHECK(sensors("rpm") == doctest::Approx(9150).epsilon(0.02));
}

TEST_CASE("a bot that shifts by the revs takes each gear in turn, and its lap adds up") {
  ScrBench bench;
  ScrReading sensors = bench.say("SCR");
  std::vector<double> gears{1};
  for (bench.tell(0, stock_action(sensors, 150)); !bench.race.has_ended();) {
    const std::string text = bench.hear().at(0);
    if (text != "***shutdown***") {
      sensors = ScrReading(text);
      bench.tell(0, stock_action(sensors, 150));
    }
    if (sensors("gear") != gears.back()) {
      gears.push_back(sensors("gear"));
    }
  }
  // 150 km/h is 7,620 in third gear, and 6,170 in fourth.
  CHECK(gears == std::vector{1.0, 2.0, 3.0, 4.0});
  const Standing& result = bench.race.heat().race().entries().front();
  CHECK(result.status == RaceStatus::finished);
  CHECK(bench.ports[0].take_warnings().empty());
  CHECK(std::abs(sensors("curLapTime") - to_seconds(result.total_us)) < 0.025);
  CHECK(std::abs(sensors("distRaced") - (2 * std::numbers::pi * scr_ring_m + 6)) < 2);
}

TEST_CASE("a bot that stands still while another car wins is told that it did not finish") {
  ScrBench bench(1, 1);
  for (bench.say("SCR"); !bench.race.has_ended(); bench.hear()) {
    bench.tell(0, "(brake 1)");
  }
  CHECK(bench.ports[0].take_warnings() ==
        ScrTexts{"the car did not finish, and got 0 m; the race ended after another car had won"});
}

TEST_CASE("a bad value is mended and told once, and the race goes as if it had been good") {
  const std::vector<std::array<std::string, 3>> cases{
      {"(accel nan)(steer 0.1)", "(steer 0.1)", R"(accel is "nan")"},
      {"(accel 1)(steer -inf)", "(accel 1)", R"(steer is "-inf")"},
      {"(accel 1e999)", "(accel 0)", R"(accel is "1e999")"},
      {"(accel 7)", "(accel 1)", "accel is 7, and is clamped"},
      {"(steer -1e300)", "(steer -1)", "expected -1 to 1"},
      {"(gear 99999999999)", "(gear 6)", "expected -1 to 6"},
      {"(gear)", "(gear 1)", R"(gear is "")"},
      {"(focus NaN)", "(accel 0)", R"(focus is "NaN")"},
      {"(accel 1", "(accel 0)", "holds no action"}};
  for (const auto& [bad, good, warning] : cases) {
    ScrBench mended;
    ScrBench plain;
    mended.say("SCR");
    plain.say("SCR");
    CHECK(mended.say(bad, 20).values == plain.say(good, 20).values);
    CHECK(mended.race.heat().hash() == plain.race.heat().hash());
    const ScrTexts warnings = mended.ports[0].take_warnings();
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0] == Contains(warning));
  }
}

TEST_CASE("whatever a bot sends, its sensors stay numbers and its warnings few") {
  const ScrTexts pieces{"(",   ")",   " ",  "(accel ", "(steer ", "(gear ", "(focus ", "(init ",
                        "SCR", "nan", "-1", "1e38",    "0.5",     "\xff",   "90",      {'\0'}};
  Random random(9);
  ScrBench bench;
  bench.pass_countdown();
  for (int step = 0; step < 1000; ++step) {
    std::string text;
    for (int i = 0; i < 12; ++i) {
      text += pieces[static_cast<std::size_t>(random.between(0, 15.99F))];
    }
    REQUIRE(bench.say(text).values.size() == 19);
  }
  bench.tell(0, std::string(1001, ' '));
  CHECK(bench.hear().empty());
  const ScrTexts warnings = bench.ports[0].take_warnings();
  CHECK(warnings.size() <= 8);
  CHECK(warnings.back() == Contains("more than 1000 bytes"));
}

TEST_CASE("a race waits for every bot, and drops one that hangs") {
  ScrBench bench(2);
  bench.tell(0, "SCR");
  bench.tell(0, "SCR");
  CHECK(bench.hear(0) == ScrTexts{"***identified***"});
  bench.now += 1h;
  bench.tell(1, "SCR");
  CHECK(ScrReading(bench.hear(1).at(1))("racePos") == 2);
  CHECK(ScrReading(bench.hear(0).at(0))("racePos") == 1);

  bench.tell(0, "(accel 1)");
  CHECK(bench.race.next_wake(bench.now) == bench.now + 10s);
  bench.now += 9s;
  CHECK(bench.hear(0).empty());
  bench.now += 1s;
  CHECK(bench.hear(1) == ScrTexts{"***shutdown***"});
  CHECK(ScrReading(bench.hear(0).at(0)).values.at("opponents") == std::vector(36, 200.0));
  CHECK(bench.race.heat().race().status_of(1) == RaceStatus::retired);
  CHECK(bench.ports[1].take_warnings() == ScrTexts{"dropped after 10 s without an action"});
}

TEST_CASE("a bot that was started again gets its car back, but nobody takes one that is driven") {
  ScrBench bench;
  const ScrReading first = bench.say("SCR");
  bench.tell(0, "SCR", 2);
  bench.tell(0, "(accel 1)", 2);
  CHECK(bench.hear().empty());

  bench.now += 1s;
  bench.tell(0, "SCR", 2);
  CHECK(ScrReading(bench.hear().at(1)).values == first.values);
  bench.tell(0, "(accel 1)", 2);
  CHECK(ScrReading(bench.hear().at(0))("curLapTime") > first("curLapTime"));
}

TEST_CASE("a restart repeats the race exactly") {
  ScrBench bench(1, 2);
  bench.say("SCR");
  const ScrReading first = bench.say("(accel 1)", 250);
  const std::uint64_t hash = bench.race.heat().hash();
  bench.tell(0, "(accel 1)(meta 1)");
  CHECK(bench.hear() == ScrTexts{"***restart***"});
  bench.now += 1h;
  CHECK(bench.hear().empty());
  bench.say("SCR");
  CHECK(bench.say("(accel 1)", 250).values == first.values);
  CHECK(bench.race.heat().hash() == hash);
}

TEST_CASE("one bot's restart is everyone's, and goes ahead without a bot that stays away") {
  ScrBench bench(2);
  bench.tell(1, "SCR");
  bench.say("SCR");
  bench.hear(1);
  bench.tell(0, "(meta 1)");
  bench.tell(0, "SCR", 2);
  CHECK(bench.hear(0) == ScrTexts{"***restart***", "***identified***"});
  CHECK(bench.hear(1) == ScrTexts{"***restart***"});
  bench.now += 10s;
  CHECK(ScrReading(bench.hear(0).at(0))("curLapTime") < -0.9);
  CHECK(bench.race.entrants().size() == 1);
}

}  // namespace
}  // namespace chicane::test
