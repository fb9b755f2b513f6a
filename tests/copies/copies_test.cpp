// Real laps, and copies of them, through a real store.
#include <chrono>

#include <doctest/doctest.h>

#include "server/copy_detection/likeness.hpp"
#include "server/database/traces.hpp"
#include "shared/base/random.hpp"
#include "tests/copies/drivers.hpp"
#include "tests/leaderboard/made_up_laps.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

constexpr int second_ticks = ticks_per_second;

/// Each lap is another key's.
ProvedLap by_a_new_driver(const TestLap& lap) {
  static std::uint32_t drivers = 0;
  ProvedLap proved = made_up_lap(fmt::format("D{}", ++drivers), 1, 1000);
  std::ranges::copy(to_little_endian(drivers), proved.driver.key.begin() + 1);
  proved.driven = lap.driven();
  return proved;
}

std::optional<ProbeSearch::Original> original_of(Store& store, const TestLap& lap) {
  const DrivenLap driven = lap.driven();
  return must(store.transact(SqlAccess::read, [&](Transaction& sql) {
    return ProbeSearch(sql, driven).find_original("a thief");
  }));
}

void steer_by(Input& input, int steps) {
  input.steer =
      static_cast<std::int16_t>(std::clamp<int>(input.steer + steps, -full_steer, full_steer));
}

TestLap with_noise(const TestLap& lap, int steps, std::uint64_t seed) {
  Random random(seed);
  return altered(lap, [&](int, Input& input) {
    steer_by(input, static_cast<int>(random.below(2 * steps + 1)) - steps);
  });
}

/// Only this stretch is left as it was.
TestLap sharing(const TestLap& lap, int from_s, int length_s) {
  return altered(lap, [&](int tick, Input& input) {
    const bool is_shared =
        tick >= from_s * second_ticks && tick < (from_s + length_s) * second_ticks;
    steer_by(input, is_shared ? 0 : (input.steer > 0 ? -60 : 60));
  });
}

TestLap after_a_wait(TestLap lap, int ticks) {
  lap.inputs.insert(lap.inputs.begin(), ticks, Input());
  lap.stations_m.insert(lap.stations_m.begin(), ticks, lap.stations_m.front());
  lap.first_tick += ticks;
  return lap;
}

TEST_CASE("a copy is traced to its original, however it is nudged and whenever it sets off") {
  const TestDatabase database;
  Store store = open_store(database);
  const TestTrack circuit("circuit", "gt");
  for (const TestLap& lap :
       {circuit.built_in_lap(1, Skill::pro), circuit.keyboard_lap(1), circuit.pursuit_lap(1),
        TestTrack("oval", "formula").built_in_lap(1, Skill::pro)}) {
    const ProvedLap honest = by_a_new_driver(lap);
    REQUIRE(add_upload(store, honest).entry);
    const TestLap one_step_over = altered(lap, [](int, Input& input) { steer_by(input, 1); });
    const TestLap with_spikes = altered(lap, [](int tick, Input& input) {
      steer_by(input, tick % (4 * second_ticks) == 0 ? 500 : 0);
    });
    for (const TestLap& copy : {lap, one_step_over, with_noise(lap, 3, 1), with_spikes,
                                after_a_wait(with_noise(one_step_over, 1, 2), 777)}) {
      const LapReceipt receipt = add_upload(store, by_a_new_driver(copy));
      REQUIRE(receipt.objections.copy_of);
      CHECK(receipt.objections.copy_of->entry->ghost_id == honest.ghost_id);
    }
  }
}

TEST_CASE("a stored copy neither bars the lap's driver nor lets the thief copy it again") {
  const TestDatabase database;
  Store store = open_store(database);
  const TestLap lap = TestTrack("circuit", "gt").keyboard_lap(1);
  const auto again_by = [&](const ProvedLap& earlier, std::uint64_t seed) {
    ProvedLap later = by_a_new_driver(with_noise(lap, 1, seed));
    later.driver = earlier.driver;
    return later;
  };
  const ProvedLap honest = by_a_new_driver(lap);
  ProvedLap witnessed = by_a_new_driver(lap);
  witnessed.live = true;
  REQUIRE(add_upload(store, honest).entry);
  REQUIRE(add_live(store, witnessed).entry);
  CHECK(add_upload(store, again_by(witnessed, 1)).objections.copy_of);
  CHECK(add_upload(store, again_by(honest, 2)).entry);
}

TEST_CASE("a copy that is played into a stepped room stays off the people's ranking") {
  const TestDatabase database(false);
  Store store = open_store(database);
  const TestLap lap = TestTrack("circuit", "gt").keyboard_lap(1);
  const ProvedLap honest = by_a_new_driver(lap);
  REQUIRE(add_live(store, honest).entry);
  CHECK(add_live(store, by_a_new_driver(lap)).objections.copy_of.value().ghost_id ==
        honest.ghost_id);
  CHECK(page_of(store).total == 1);
}

TEST_CASE("a telling stretch is found wherever it lies in the lap") {
  const TestDatabase database(false);
  Store store = open_store(database);
  const TestTrack circuit("circuit", "gt");
  for (const auto& [lap, length_s] :
       {std::pair(circuit.keyboard_lap(1), 6), {circuit.built_in_lap(1, Skill::pro), 20}}) {
    REQUIRE(add_upload(store, by_a_new_driver(lap)).entry);
    const int lap_s = (static_cast<int>(lap.inputs.size()) - lap.first_tick) / second_ticks;
    for (int from_s = 0; from_s + length_s <= lap_s; from_s += 5) {
      CAPTURE(from_s);
      const auto original = original_of(store, sharing(lap, from_s, length_s));
      REQUIRE(original);
      CHECK(original->stretch.first_tick >= (from_s - 1) * second_ticks);
      CHECK(original->stretch.end_tick <= (from_s + length_s + 1) * second_ticks);
    }
  }
}

TEST_CASE("an exact copy is found among many laps that are all but the same") {
  const TestDatabase database(false);
  Store store = open_store(database);
  const TestTrack oval("oval", "gt");
  const TestLap lap = oval.keyboard_lap(1);
  std::vector<TestLap> laps;
  for (int number = 0; number < 150; ++number) {
    Random random(number);
    int drift = 0;
    laps.push_back(altered(lap, [&](int tick, Input& input) {
      drift = tick % 80 == 0 ? static_cast<int>(random.below(21)) - 10 : drift;
      steer_by(input, drift);
    }));
    add_live(store, by_a_new_driver(laps.back()));
  }
  for (const TestLap& copy : {laps.front(), laps[75], laps.back()}) {
    CHECK(original_of(store, copy));
  }
}

int count_refusals(int laps, const std::function<TestLap(int)>& drive) {
  const TestDatabase database(false);
  Store store = open_store(database);
  int refused = 0;
  for (int number = 0; number < laps; ++number) {
    refused += add_upload(store, by_a_new_driver(drive(number))).entry ? 0 : 1;
  }
  return refused;
}

/// Of the built-in driver: seeds whose paces are at least 0.5% apart.
std::vector<std::uint64_t> distinct_seeds(Skill skill) {
  std::vector<std::uint64_t> seeds;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    if (std::ranges::all_of(seeds, [&](std::uint64_t other) {
          return std::abs(draw_talent(skill, seed).pace - draw_talent(skill, other).pace) >= 0.005F;
        })) {
      seeds.push_back(seed);
    }
  }
  return seeds;
}

std::vector<TestLap> distinct_built_in_laps(const TestTrack& track) {
  std::vector<TestLap> laps;
  for (const Skill skill : {Skill::novice, Skill::amateur, Skill::pro}) {
    for (const std::uint64_t seed : distinct_seeds(skill)) {
      laps.push_back(track.built_in_lap(seed, skill));
    }
  }
  return laps;
}

TEST_CASE("honest laps are accepted, also where they share a flat-out straight") {
  for (const char* name : {"circuit", "oval"}) {
    CAPTURE(name);
    const TestTrack track(name, "gt");
    CHECK(count_refusals(static_cast<int>(seed_count(12)), [&](int number) {
            return track.keyboard_lap(first_seed() + number);
          }) == 0);
  }
  const TestTrack circuit("circuit", "gt");
  CHECK(count_refusals(10, [&](int number) { return circuit.pursuit_lap(number); }) == 0);
  const std::vector<TestLap> laps = distinct_built_in_laps(circuit);
  CHECK(count_refusals(static_cast<int>(laps.size()), [&](int number) { return laps[number]; }) ==
        0);

  // Six kilometres at full throttle, tick for tick.
  const TestTrack straight("proving-ground", "hyper");
  const TestLap first = straight.built_in_lap(1, Skill::pro);
  const TestLap second = altered(first, [](int, Input& input) {
    const bool is_flat_out = input.throttle == full_pedal && std::abs(input.steer) < 10;
    steer_by(input, is_flat_out ? 0 : 30);
  });
  CHECK(count_refusals(2, [&](int number) { return number == 0 ? first : second; }) == 0);
}

TEST_CASE("a trace comes back as it was stored, and a damaged one is refused") {
  const InputTrace trace = TestTrack("oval", "gt").keyboard_lap(1).driven().inputs;
  Bytes stored = trace.encode();
  const InputTrace decoded = InputTrace::decode(stored).value();
  REQUIRE(decoded.ticks() == trace.ticks());
  CHECK(decoded.sum(0, trace.ticks()) == trace.sum(0, trace.ticks()));
  CHECK(decoded.sum(3000, 1) == trace.sum(3000, 1));
  stored.pop_back();
  CHECK(!InputTrace::decode(stored));
  CHECK(!InputTrace::decode({}));
}

TEST_CASE("measure: honest laps that are refused" * doctest::skip()) {
  for (const auto& [name, car] :
       {std::pair{"circuit", "gt"}, {"circuit", "formula"}, {"gravel", "rally"}, {"oval", "gt"}}) {
    const TestTrack track(name, car);
    const std::vector<TestLap> laps = distinct_built_in_laps(track);
    fmt::print(
        "{}, {}: keyboard {} of 500, pursuit {} of 60, built-in {} of {}\n", name, car,
        count_refusals(500, [&](int number) { return track.keyboard_lap(number); }),
        count_refusals(60, [&](int number) { return track.pursuit_lap(number); }),
        count_refusals(static_cast<int>(laps.size()), [&](int number) { return laps[number]; }),
        laps.size());
  }
}

// Half are at a keyboard and half are bots. Each is one of 200 driven laps, with a drift of its
// own.
TEST_CASE("measure: the check on a board of 50,000 laps" * doctest::skip()) {
  const TestTrack circuit("circuit", "gt");
  const auto drive = [&](int number) {
    return number % 2 == 0 ? circuit.keyboard_lap(number)
                           : circuit.built_in_lap(number, Skill::mixed);
  };
  std::vector<TestLap> driven(200);
  std::ranges::generate(driven, [&, number = 0]() mutable { return drive(number++); });
  const auto numbered = [&](int number) {
    Random random(number);
    int drift = 0;
    return altered(driven[number % driven.size()], [&](int tick, Input& input) {
      drift = tick % 80 == 0 ? static_cast<int>(random.below(41)) - 20 : drift;
      steer_by(input, drift);
    });
  };
  const TestDatabase database;
  Store store = open_store(database);
  const auto laps = static_cast<int>(seed_count(50'000));
  for (int first = 0; first < laps; first += 100) {
    must(store.transact(SqlAccess::write, [&](Transaction& sql) {
      for (int number = first; number < first + 100; ++number) {
        ProbeSearch(sql, numbered(number).driven()).store(std::to_string(number));
      }
      return true;
    }));
  }
  using Milliseconds = std::chrono::duration<double, std::milli>;
  std::vector<double> times_ms;
  int found = 0;
  for (int probe = 0; probe < 200; ++probe) {
    const bool is_copy = probe % 4 < 2;
    const TestLap lap =
        is_copy ? with_noise(numbered(probe * 249 % laps), 1, probe) : drive(1000 + probe);
    const DrivenLap upload = lap.driven();
    const bool is_refused = must(store.transact(SqlAccess::write, [&](Transaction& sql) {
      const auto start = std::chrono::steady_clock::now();
      const ProbeSearch search(sql, upload);
      const bool has_original = search.find_original("a thief").has_value();
      if (!has_original) {
        search.store(fmt::format("upload {}", probe));
      }
      times_ms.push_back(Milliseconds(std::chrono::steady_clock::now() - start).count());
      return has_original;
    }));
    found += is_copy && is_refused ? 1 : 0;
  }
  std::ranges::sort(times_ms);
  fmt::print("{}: median {:.1f} ms, slowest {:.1f} ms; {} of 100 copies found\n",
             database.url.empty() ? "SQLite" : "PostgreSQL", times_ms[100], times_ms.back(), found);
}

}  // namespace
}  // namespace chicane::test
