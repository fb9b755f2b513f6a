#include <algorithm>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/base/random.hpp"
#include "shared/formats/replay/frame_codec.hpp"
#include "shared/formats/replay/lap_trace.hpp"
#include "shared/formats/replay/player.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/unwrap_replay.hpp"

namespace chicane {
namespace {

using test::must;
using test::numbered_key;

constexpr Tick race_ticks = Tick{50} * ticks_per_second + 77;

struct RecordedRace {
  test::ScratchFolder folder;
  test::RaceRecord truth = test::record_race(folder / "a.replay", race_ticks);
  Bytes file = must(read_file(folder / "a.replay", max_ghost_bytes));
};

const RecordedRace& recorded_race() {
  static const RecordedRace race;
  return race;
}

std::vector<Frame> random_frames(Random& random, std::vector<Input> inputs) {
  std::vector<Frame> frames(random.below(40));
  for (Frame& frame : frames) {
    for (Input& input : inputs) {
      if (test::chance(random, 0.2F)) {
        input = quantise_input(random.between(-1, 2), random.between(-1, 2), random.between(-2, 2));
        input.buttons = static_cast<std::uint16_t>(random.below(all_buttons + 1));
      }
    }
    frame.inputs = inputs;
    while (test::chance(random, 0.1F)) {
      const auto byte = [&] { return static_cast<std::uint8_t>(random.next()); };
      frame.events.push_back({static_cast<EventKind>(random.below(3)), byte(), byte(), byte()});
      if (test::chance(random, 0.25F)) {
        frame.events.back().kind = EventKind::penalty;
        frame.events.back().seconds = static_cast<std::int16_t>(random.next());
      }
    }
  }
  return frames;
}

TEST_CASE("frames are packed into the bits that the format's page gives") {
  const std::vector<Frame> frames(2, Frame{.inputs = {{.steer = -1, .throttle = 1}}});
  // In reading order: 2 frames, 011; a run of 0 + 2, 00110; changed, 1; steer -1, 110;
  // throttle +1, 011; the same brake, 1; the same buttons, 1; no event, 0.
  CHECK(encode_frames(std::vector<Input>(1), frames) == Bytes{0b01100110, 0b11100111, 0b01});
}

TEST_CASE("any frames come back as they were packed, and no part of them passes for the whole") {
  std::vector<Frame> decoded;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const std::vector<Input> before(1 + random.below(5), {.steer = -full_steer, .brake = 9});
    const std::vector<Frame> frames = random_frames(random, before);
    Bytes bytes = encode_frames(before, frames);
    REQUIRE(decode_frames(before, bytes, frames.size(), decoded));
    CHECK(decoded == frames);
    CHECK(!decode_frames(before, ByteView(bytes).first(bytes.size() - 1), 40, decoded));
    CHECK((frames.empty() || !decode_frames(before, bytes, frames.size() - 1, decoded)));
    bytes.push_back(0);
    CHECK(!decode_frames(before, bytes, 40, decoded));
  }
}

TEST_CASE("packed frames cannot hold an input that no driver could make") {
  const std::vector<Input> idle(1);
  std::vector<Frame> decoded;
  for (const Input input : {Input{.steer = full_steer + 1}, Input{.buttons = all_buttons + 1}}) {
    CHECK(!decode_frames(idle, encode_frames(idle, std::vector{Frame{{input}}}), 1, decoded));
  }
  const Bytes more_throttle = encode_frames(idle, std::vector{Frame{{{.throttle = 1}}}});
  CHECK(!decode_frames(std::vector{Input{.throttle = full_pedal}}, more_throttle, 1, decoded));
}

TEST_CASE("a key is that of RFC 8032's first test vector") {
  const KeyPair key =
      must(parse_secret_key("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"));
  CHECK(format_hex(key.public_key()) ==
        "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
  CHECK(!parse_public_key(std::string(63, 'a') + "g"));
  CHECK(!parse_public_key(std::string(62, 'a')));
}

TEST_CASE("a signature holds only for its key, its purpose and its message") {
  const KeyPair key = numbered_key(1);
  const Signature signature = key.sign("join", Bytes{1, 2});
  CHECK(is_signed_by(key.public_key(), "join", Bytes{1, 2}, signature));
  CHECK(!is_signed_by(key.public_key(), "ghost", Bytes{1, 2}, signature));
  CHECK(!is_signed_by(key.public_key(), "join", Bytes{1, 3}, signature));
  CHECK(!is_signed_by(key.derive("a").public_key(), "join", Bytes{1, 2}, signature));
}

TEST_CASE("each bot of each user has a key of its own, which stays the same") {
  const PublicKey bot = numbered_key(1).derive("a").public_key();
  CHECK(numbered_key(1).derive("a").public_key() == bot);
  CHECK(numbered_key(1).derive("b").public_key() != bot);
  CHECK(numbered_key(2).derive("a").public_key() != bot);
}

TEST_CASE("a bot's secret is the keyed BLAKE2b that the manual gives") {
  const KeyPair owner =
      must(parse_secret_key("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"));
  // Python: hashlib.blake2b(b"chicane bot key\0Bot 1", digest_size=32, key=secret).
  CHECK(format_hex(owner.derive("Bot 1").seed()) ==
        "383db7b966f367543ad29a3b40256773e69e882139e9e1c7ba281a563b2157ea");
}

TEST_CASE("a name is short, printable text") {
  CHECK(check_name("Zoë <b>"));
  for (const std::string& name : {std::string(), std::string(65, 'a'), std::string(" Ada"),
                                  std::string("a\x1b[2J"), std::string("\xff")}) {
    CHECK(!check_name(name));
  }
}

TEST_CASE("a name hides no character, and has no kind of space at its ends") {
  for (const char* name : {"Ali\u200bce", "Ali\u00adce", "\ufeffAlice", "Alice\u200f", "A\u2060B",
                           "A\U000e0041", "\u3164", "\u00a0", "Alice\u3000", "\u2003Alice"}) {
    CAPTURE(name);
    CHECK(!check_name(name));
  }
  for (const char* name : {"A", "山田\u3000太郎", "de\u00a0Vries", "Zoe\u0308", "\U0001f3c1"}) {
    CHECK(check_name(name));
  }
}

TEST_CASE("every lap of a run can be cut as a ghost, which starts at the spawn") {
  const test::RunRecord run = test::record_run({.laps = 3});
  REQUIRE(run.ghosts.size() == 3);
  for (const Ghost& ghost : run.ghosts) {
    const Verdict verdict = verify(memory_source(seal_ghost(ghost, {numbered_key(1)})), {});
    REQUIRE(verdict.verified());
    const Resimulation& simulation = *verdict.simulation;
    CHECK(simulation.lap->time_us == ghost.claim.lap_us);
    CHECK(simulation.final_hash == run.hashes.at(simulation.ticks));
    CHECK(time_at(simulation.ticks - 1) <= simulation.lap->end_us());
    CHECK(time_at(simulation.ticks) >= simulation.lap->end_us());
  }
}

TEST_CASE("a lap's trace runs from line to line at the speed that was driven") {
  const Ghost second = test::record_run({.laps = 2}).ghosts.at(1);
  const Replay ghost = must(open_replay(memory_source(seal_ghost(second, {numbered_key(1)}))));
  const Lap lap = resimulate(ghost).lap.value();
  const LapTrace trace = must(LapTrace::of(ghost, lap));
  const double length_m = ghost.scene.track->length_m();
  const double lap_s = to_seconds(lap.time_us);
  CHECK(trace.at(0).time_s == 0);
  CHECK(trace.at(length_m).time_s == lap_s);
  CHECK(trace.at(length_m / 4).time_s == doctest::Approx(lap_s / 4).epsilon(0.01));
  CHECK(trace.at(length_m / 2).speed_mps == doctest::Approx(length_m / lap_s).epsilon(0.05));
}

TEST_CASE("a race with a leave and a late join gives the same hash and standings, every time") {
  const RecordedRace& race = recorded_race();
  for (int time = 0; time < 2; ++time) {
    const Verdict verdict = verify(must(file_source(race.folder / "a.replay")), {});
    REQUIRE(verdict.verified());
    CHECK(verdict.simulation->ticks == race_ticks);
    CHECK(verdict.simulation->final_hash == race.truth.hashes.back());
    CHECK(verdict.simulation->standings == race.truth.standings);
    std::string order;
    for (const Standing& standing : verdict.simulation->standings) {
      order += fmt::format("{} {}; ", verdict.replay->entrants[standing.entry].name,
                           name_of(standing.status));
    }
    CHECK(order == "Ada finished; Cy finished; Ben retired; ");
  }
}

TEST_CASE("the core alone re-simulates an unwrapped replay") {
  const RecordedRace& race = recorded_race();
  CHECK(!open_replay(unwrapped_source(race.file)));
  const Bytes unwrapped = must(test::unwrap_replay(memory_source(race.file)));
  const Resimulation simulation = resimulate(must(open_replay(unwrapped_source(unwrapped))));
  CHECK(!simulation.fault);
  CHECK(simulation.final_hash == race.truth.hashes.back());
}

TEST_CASE("seeking, forwards or back, reaches the state that playing does") {
  const RecordedRace& race = recorded_race();
  const Replay replay = must(open_replay(memory_source(race.file)));
  Player player(replay);
  for (const Tick tick :
       {race_ticks, Tick{4800}, Tick{4799}, Tick{9601}, Tick{0}, Tick{5000}, Tick{5001}}) {
    CAPTURE(tick);
    REQUIRE(player.seek(tick));
    CHECK(player.tick() == tick);
    CHECK(player.hash() == race.truth.hashes[tick]);
  }
}

TEST_CASE("a player's heat has the race's standings, unless a seek jumped over their making") {
  const RecordedRace& race = recorded_race();
  const Replay replay = must(open_replay(memory_source(race.file)));
  Player player(replay);
  REQUIRE(player.seek(race_ticks));
  CHECK(!player.heat().has_race());
  REQUIRE(player.seek(0));
  while (!player.at_end()) {
    must(player.step());
  }
  CHECK(player.heat().standings() == race.truth.standings);
}

TEST_CASE("a seek reads nothing before the last seek point") {
  const ReplaySource whole = memory_source(recorded_race().file);
  ReplaySource watched = whole;
  std::uint64_t lowest = 0;
  watched.read = [&](std::uint64_t offset, std::span<std::uint8_t> into) {
    lowest = std::min(lowest, offset);
    return whole.read(offset, into);
  };
  const Replay replay = must(open_replay(watched));
  lowest = whole.size;
  REQUIRE(Player(replay).seek(race_ticks));
  CHECK(lowest > whole.size / 2);
}

TEST_CASE("after a crash a replay plays to its last whole second, and never verifies") {
  const test::ScratchFolder folder;
  const test::RaceRecord truth = test::record_race(folder / "b.replay", 5 * 240 + 200, false);
  Bytes file = must(read_file(folder / "b.replay", max_ghost_bytes));
  Tick expected = Tick{5} * ticks_per_second;
  SUBCASE("between two writes") {}
  SUBCASE("in the middle of a write") {
    file.resize(file.size() - 10);
    expected -= ticks_per_second;
  }
  SUBCASE("with zeros where the last write should be") {
    file.resize(file.size() + 300);
  }
  const Replay replay = must(open_replay(memory_source(file)));
  CHECK(!replay.trailer);
  CHECK(resimulate(replay).final_hash == truth.hashes[expected]);
  CHECK(verify(memory_source(file), {}).reason.value().message.starts_with("it is incomplete"));
}

TEST_CASE("a replay that cannot be written says so, and names the file") {
  const Signer signer{numbered_key(9)};
  const auto writer = ReplayWriter::create("/dev/full", test::ring_scene(), {.laps = 1}, signer);
  REQUIRE(!writer);
  CHECK(writer.error().message == "/dev/full: cannot write: No space left on device");
}

TEST_CASE("a writer refuses the settings and the names that would leave its file unreadable") {
  const test::ScratchFolder folder;
  const std::filesystem::path file = folder / "a.replay";
  const Signer signer{numbered_key(9)};
  const auto endless = ReplayWriter::create(file, test::ring_scene(), {}, signer);
  REQUIRE(!endless);
  CHECK(endless.error().message == test::Contains("a.replay: the race has 0 laps"));
  CHECK(!std::filesystem::exists(file));

  ReplayWriter writer = must(ReplayWriter::create(file, test::ring_scene(), {.laps = 1}, signer));
  writer.introduce({.name = "Ada "});
  const Status finished = writer.finish();
  REQUIRE(!finished);
  CHECK(finished.error().message == test::Contains("a.replay: the name 'Ada '"));
}

TEST_CASE("a newer format or physics revision is called that, and not a forgery") {
  for (const auto& [byte, what] : {std::pair(8, "format version"), {12, "physics revision"}}) {
    Bytes file = recorded_race().file;
    file[byte] = 200;
    const Verdict verdict = verify(memory_source(file), {});
    CHECK(verdict.unchecked);
    CHECK(verdict.reason.value().message.starts_with(
        fmt::format("it has {} 200, which is newer", what)));
  }
}

TEST_CASE("a file names the physics revision of the world that it records") {
  Ghost ghost = test::record_run({.max_ticks = 10}).ghosts.at(0);
  ghost.scene.settings.revision = 200;
  const Bytes file = seal_ghost(ghost, {numbered_key(1)});
  CHECK(from_little_endian<std::uint32_t>(ByteView(file).subspan(12)) == 200);
}

TEST_CASE("a lap is witnessed only if a trusted server signed it as live") {
  const Ghost ghost = test::record_run({}).ghosts.at(0);
  const PublicKey server = numbered_key(9).public_key();
  const auto provenance = [&](bool live, const VerifyPolicy& policy) {
    const Verdict verdict =
        verify(memory_source(seal_ghost(ghost, {numbered_key(9), live})), policy);
    REQUIRE(verdict.verified());
    CHECK(!verdict.seal->signed_by_driver);
    return verdict.provenance;
  };
  CHECK(provenance(true, {.trusted = {server}}) == Provenance::witnessed);
  CHECK(provenance(true, {.signer = server}) == Provenance::witnessed);
  CHECK(provenance(false, {.trusted = {server}}) == Provenance::offline);
  CHECK(provenance(true, {.trusted = {numbered_key(8).public_key()}}) == Provenance::offline);
}

TEST_CASE("only its driver can countersign a server's ghost, and its id stays the same") {
  const Bytes file = seal_ghost(test::record_run({}).ghosts.at(0), {numbered_key(9), true});
  const Replay ghost = must(open_replay(memory_source(file)));
  CHECK(!countersign(ghost, numbered_key(2)));
  const Verdict verdict = verify(memory_source(must(countersign(ghost, numbered_key(1)))), {});
  REQUIRE(verdict.verified());
  CHECK(verdict.seal->signed_by_driver);
  CHECK(verdict.seal->digest == must(check_seal(ghost)).digest);
}

TEST_CASE("a driver's signature ends the file, and is of the text that the format's page gives") {
  const Bytes file =
      seal_ghost(test::record_run({.max_ticks = 10}).ghosts.at(0), {numbered_key(9)});
  const Replay ghost = must(open_replay(memory_source(file)));
  const Signature expected =
      numbered_key(1).sign("chicane ghost driver", must(check_seal(ghost)).digest);
  const Bytes countersigned = must(countersign(ghost, numbered_key(1)));
  CHECK(format_hex(ByteView(countersigned).last(expected.size())) == format_hex(expected));
}

}  // namespace
}  // namespace chicane
