// The proof of endurance racing as a whole.
#include <algorithm>
#include <set>

#include <doctest/doctest.h>

#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/replay_writer.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/driver/contest.hpp"
#include "tests/driver/session.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/paths.hpp"

namespace chicane {
namespace {

using test::must;

TEST_CASE("22 of 24 finish an hour with a shower, on several strategies, and its replay verifies") {
  constexpr Forecast shower{.room = {{{1400, 0}, {1550, 0.8F}, {2100, 0.8F}, {2250, 0}}},
                            .count = 4};
  test::Contest contest{
      .track = test::track_named("circuit"),
      .cars = {test::car_named("gt")},
      .skills = {Skill::mixed},
      .laps = 0,
      .duration_s = 3600,
      .endurance = {.fuel_rate = 2, .wear_rate = 2, .stops = 1, .forecast = shower},
      .seed = 1};
  const test::ScratchFolder folder;
  ReplayWriter writer = must(ReplayWriter::create(folder / "hour.replay", contest.scene(),
                                                  contest.settings(), {test::numbered_key(9)}));
  for (std::uint32_t seat = 0; seat < contest.seats; ++seat) {
    writer.introduce({.name = fmt::format("House {}", seat + 1)});
  }
  std::uint64_t hash = 0;
  contest.watch = [&](const World& world, const Race&, const Frame& frame, std::vector<Event>&) {
    hash = state_hash(world.state, hash);
    must(writer.record(world, frame, hash));
  };
  const test::ContestReport report = test::run_contest(contest);
  must(writer.finish());

  CHECK(report.finishers >= 22);
  CHECK(report.dry_cars == 0);
  CHECK(std::set(report.stints.begin(), report.stints.end()).size() > 1);
  for (const Standing& entry : report.standings) {
    INFO("seat ", entry.seat, " on ", report.stints[entry.seat]);
    if (entry.status == RaceStatus::finished) {
      CHECK(entry.stops_owed == 0);
      CHECK(report.stints[entry.seat].find('w') != std::string::npos);
      CHECK(entry.compound != Compound::wet);
    }
  }

  const Verdict verdict = verify(must(file_source(folder / "hour.replay")), {});
  REQUIRE_MESSAGE(verdict.verified(), verdict.reason.value_or(Error()).message);
  CHECK(verdict.simulation->finished);
  CHECK(verdict.simulation->final_hash == hash);
}

}  // namespace
}  // namespace chicane
