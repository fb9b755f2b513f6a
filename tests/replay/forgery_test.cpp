// Each forgery here has a true digest, and a true signature by the forger, so that only the check
// which is meant for it can refuse it.
#include <algorithm>

#include <doctest/doctest.h>
#include <zstd.h>

#include "schemas/car_generated.h"
#include "schemas/track_generated.h"
#include "shared/base/files.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/replay/content_cache.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/paths.hpp"

namespace chicane {
namespace {

using test::must;
using test::numbered_key;
using test::PlainRecord;

// The places of a ghost's records.
constexpr std::size_t header_at = 0;
constexpr std::size_t content_at = 1;
constexpr std::size_t chunk_at = 2;

Bytes self_signed(const Ghost& ghost) {
  return seal_ghost(ghost, {numbered_key(1)});
}

Ghost ghost_of(const test::Run& run) {
  return test::record_run(run).ghosts.back();
}

const Ghost& honest() {
  static const Ghost ghost = ghost_of({});
  return ghost;
}

Verdict expect_refusal(const Bytes& file, std::string_view reason,
                       const VerifyPolicy& policy = {}) {
  Verdict verdict = verify(memory_source(file), policy);
  REQUIRE(!verdict.verified());
  CHECK(verdict.reason->message == test::Contains(reason));
  CHECK(!verdict.unchecked);
  return verdict;
}

Chunk unpack(const Bytes& bytes) {
  Chunk chunk;
  must(decode_chunk(bytes, 1, ghost_chunk_ticks, chunk));
  return chunk;
}

Bytes pack(const Chunk& chunk) {
  return encode_chunk(chunk.first_tick, chunk.frames, chunk.checkpoints);
}

Scene grippier_scene() {
  Scene scene = test::ring_scene();
  CarSpec spec = scene.models[0]->spec();
  spec.front.tyre.formula.pdy1 *= 1.05F;
  spec.rear.tyre.formula.pdy1 *= 1.05F;
  scene.models[0] = std::make_shared<const CarModel>(must(CarModel::build(spec)));
  return scene;
}

/// The file up to its first chunk.
Bytes opening_of(const Bytes& file) {
  const std::uint64_t end = must(open_replay(memory_source(file))).content.end();
  return {file.begin(), file.begin() + static_cast<std::ptrdiff_t>(end)};
}

TEST_CASE("a ghost that a forger has only taken apart and sealed again verifies") {
  Ghost ghost = honest();
  ghost.chunks[0] = pack(unpack(ghost.chunks[0]));
  const Bytes file = test::reseal(test::unseal(self_signed(ghost)), numbered_key(1));
  CHECK(verify(memory_source(file), {}).verified());
}

TEST_CASE("one input changed by one step is refused at the next checkpoint") {
  Ghost ghost = honest();
  Chunk chunk = unpack(ghost.chunks[0]);
  ++chunk.frames[1000].inputs[0].steer;
  ghost.chunks[0] = pack(chunk);
  const Verdict verdict = expect_refusal(self_signed(ghost), "differs from the recording");
  CHECK(verdict.simulation->first_bad_tick == 1200);
}

TEST_CASE("a changed claim is refused") {
  Ghost ghost = honest();
  SUBCASE("a lap time that is a microsecond better") {
    --ghost.claim.lap_us;
    expect_refusal(self_signed(ghost), "it claims a lap of");
  }
  SUBCASE("another lap's number") {
    ++ghost.claim.lap;
    expect_refusal(self_signed(ghost), "it names lap 2");
  }
  SUBCASE("another spawn seed") {
    ++ghost.claim.spawn_seed;
    expect_refusal(self_signed(ghost), "differs from the recording");
  }
  SUBCASE("a second seat, for a car to draft") {
    ghost.scene.settings.seats = 2;
    expect_refusal(self_signed(ghost), "must have one seat");
  }
}

TEST_CASE("a grippier car is refused under the old id, and is not the old car under its own") {
  const Bytes file = self_signed(ghost_of({.scene = grippier_scene()}));
  const ContentId old_id = car_id(honest().scene.models[0]->spec());
  CHECK(verify(memory_source(file), {}).verified());
  expect_refusal(file, "its car is", {.car = old_id});

  std::vector<PlainRecord> records = test::unseal(file);
  ReplayContent content = must(decode_content(records[content_at].bytes));
  content.cars[0].id = old_id;
  records[content_at].bytes = encode_content(content);
  expect_refusal(test::reseal(records, numbered_key(1)), "its car is not the one that it names",
                 {.car = old_id});
}

/// True and false files of two cars, of several lengths, which fail at every stage.
std::vector<Bytes> mixed_files() {
  const Bytes plain = self_signed(honest());
  const Bytes grippy = self_signed(ghost_of({.scene = grippier_scene()}));
  const Bytes slow = self_signed(ghost_of({.pilot = {.speed_mps = 9}}));
  Ghost diverging = honest();
  ++diverging.claim.spawn_seed;
  Ghost boasting = honest();
  --boasting.claim.lap_us;
  const auto with_car_id_of = [](const Bytes& file, const Bytes& other) {
    std::vector<PlainRecord> records = test::unseal(file);
    ReplayContent content = must(decode_content(records[content_at].bytes));
    content.cars[0].id = must(open_replay(memory_source(other))).car_ids[0];
    records[content_at].bytes = encode_content(content);
    return test::reseal(records, numbered_key(1));
  };
  const test::ScratchFolder folder;
  test::record_race(folder / "race", 3000);
  return {plain,
          with_car_id_of(grippy, plain),
          slow,
          self_signed(diverging),
          with_car_id_of(plain, grippy),
          Bytes{'h', 'i'},
          must(read_file(folder / "race", max_replay_bytes)),
          grippy,
          opening_of(plain),
          self_signed(boasting),
          plain};
}

std::string summary_of(const Verdict& verdict) {
  const Resimulation run = verdict.simulation.value_or(Resimulation{});
  return fmt::format("{}; {} {} {} {} {}", verdict.reason.value_or(Error{"verified"}).message,
                     verdict.unchecked, run.ticks, run.first_bad_tick.value_or(0), run.final_hash,
                     run.results_hash);
}

TEST_CASE("files verified together get the verdicts that they get alone, and share their content") {
  const std::vector<Bytes> files = mixed_files();
  for (const std::size_t seats : {1U, 2U, 4U, 64U}) {
    CAPTURE(seats);
    std::vector<Verdict> verdicts(files.size());
    std::size_t opened = 0;
    std::size_t judged = 0;
    const auto next_job = [&]() -> std::optional<VerifyJob> {
      CHECK(opened - judged < seats);
      if (opened == files.size()) {
        return std::nullopt;
      }
      const std::size_t index = opened++;
      return VerifyJob{memory_source(files[index]), {}, [&, index](Verdict verdict) {
                         verdicts[index] = std::move(verdict);
                         ++judged;
                       }};
    };
    verify_together(next_job, {}, seats);
    REQUIRE(judged == files.size());
    CHECK(std::ranges::count_if(verdicts, &Verdict::verified) == 5);
    for (std::size_t index = 0; index < files.size(); ++index) {
      CHECK(summary_of(verdicts[index]) == summary_of(verify(memory_source(files[index]), {})));
    }
    CHECK(verdicts.front().replay->scene.track.get() == verdicts.back().replay->scene.track.get());
    CHECK((verdicts.front().replay->scene.models == verdicts.back().replay->scene.models));
  }
}

TEST_CASE("the cache of content lets go of the track that was asked for longest ago") {
  TrackSpec spec = test::ring_scene().track->spec();
  ContentCache cache;
  const auto named = [&](int number) {
    spec.name = std::to_string(number);
    return std::weak_ptr(must(cache.track(encode_track(spec))));
  };
  const auto dropped = named(0);
  const auto kept = named(1);
  for (int number = 2; number < 10; ++number) {
    named(number);
    named(1);
  }
  CHECK(dropped.expired());
  CHECK(!kept.expired());
}

TEST_CASE("a track under another's id is refused") {
  std::vector<PlainRecord> records = test::unseal(self_signed(honest()));
  ReplayContent content = must(decode_content(records[content_at].bytes));
  content.track.id[0] ^= 1;
  records[content_at].bytes = encode_content(content);
  expect_refusal(test::reseal(records, numbered_key(1)), "its track is not the one that it names");
}

TEST_CASE("a spawn outside the allowed shift is refused at the first checkpoint") {
  Placement placement = time_trial_placement(*honest().scene.track, honest().claim.spawn_seed);
  placement.station_m -= 0.1F;
  const Verdict verdict =
      expect_refusal(self_signed(ghost_of({.placement = placement})), "differs");
  CHECK(verdict.simulation->first_bad_tick == 240);
}

TEST_CASE("a lap that was truly driven, but against the rules, is refused") {
  SUBCASE("cut across the inside") {
    expect_refusal(self_signed(ghost_of({.pilot = {.speed_mps = 6, .offset_m = 8}})),
                   "the lap is invalid");
  }
  SUBCASE("driven backwards") {
    const test::Run run{.pilot = {.speed_mps = -8}, .max_ticks = Tick{40} * ticks_per_second};
    expect_refusal(self_signed(ghost_of(run)), "does not complete a lap");
  }
  SUBCASE("stopped short of the line") {
    expect_refusal(self_signed(ghost_of({.max_ticks = 2000})), "does not complete a lap");
  }
  SUBCASE("with a reset") {
    expect_refusal(self_signed(ghost_of({.reset_tick = 1500})), "it holds an event");
  }
}

TEST_CASE("a splice of two laps is refused just after the joint") {
  Ghost ghost = ghost_of({.pilot = {.speed_mps = 11.5F}});
  Chunk spliced = unpack(ghost.chunks[0]);
  const Chunk start = unpack(honest().chunks[0]);
  std::copy_n(start.frames.begin(), 8 * ticks_per_second, spliced.frames.begin());
  std::copy_n(start.checkpoints.begin(), 8, spliced.checkpoints.begin());
  ghost.chunks[0] = pack(spliced);
  const Verdict verdict = expect_refusal(self_signed(ghost), "differs from the recording");
  CHECK(verdict.simulation->first_bad_tick == 9 * ticks_per_second);
}

TEST_CASE("a signature cannot be moved") {
  const Signer server{numbered_key(9), true};
  Ghost other = honest();
  SUBCASE("to another ghost") {
    other = ghost_of({.pilot = {.speed_mps = 12}});
  }
  SUBCASE("to another name") {
    other.claim.driver.name = "Eve";
  }
  SUBCASE("to another driver's key") {
    other.claim.driver.key = numbered_key(2).public_key();
  }
  const Bytes original = seal_ghost(honest(), server);
  Bytes forged = seal_ghost(other, server);
  std::copy_n(original.rbegin(), sizeof(Signature), forged.rbegin());
  expect_refusal(forged, "its signature was not made for this file");
}

TEST_CASE("a forger cannot sign as a trusted server") {
  const PublicKey server = numbered_key(9).public_key();
  std::vector<PlainRecord> records = test::unseal(seal_ghost(honest(), {numbered_key(1), true}));
  expect_refusal(test::reseal(records, numbered_key(1)), "it is signed by", {.signer = server});

  ReplayHeader header = must(decode_header(records[header_at].bytes));
  header.signer = server;
  records[header_at].bytes = encode_header(header);
  expect_refusal(test::reseal(records, numbered_key(1)), "its signature", {.trusted = {server}});
}

TEST_CASE("a ghost that names a victim's key, but is signed by a stranger, proves no driver") {
  const Bytes forged = seal_ghost(honest(), {numbered_key(66), true});
  const Verdict verdict =
      verify(memory_source(forged), {.trusted = {numbered_key(9).public_key()}});
  CHECK(verdict.verified());
  CHECK(!verdict.driver_proved());
  CHECK(
      verify(memory_source(forged), {.trusted = {numbered_key(66).public_key()}}).driver_proved());
  CHECK(verify(memory_source(self_signed(honest())), {}).driver_proved());
}

TEST_CASE("a track or a car of a newer format is left unchecked, and not called a forgery") {
  std::vector<PlainRecord> records = test::unseal(self_signed(honest()));
  ReplayContent content = must(decode_content(records[content_at].bytes));
  const auto set_version_2 = [](Bytes& canonical, flatbuffers::voffset_t field) {
    REQUIRE(flatbuffers::GetMutableRoot<flatbuffers::Table>(canonical.data())
                ->SetField<std::uint16_t>(field, 2));
  };
  SUBCASE("track") {
    set_version_2(content.track.canonical, schema::Track::VT_VERSION);
  }
  SUBCASE("car") {
    set_version_2(content.cars[0].canonical, schema::Car::VT_VERSION);
  }
  records[content_at].bytes = encode_content(content);
  const Verdict verdict = verify(memory_source(test::reseal(records, numbered_key(1))), {});
  CHECK(verdict.unchecked);
  CHECK(verdict.reason.value().message == test::Contains("format version 2"));
}

TEST_CASE("a ghost cannot bring a state of its own") {
  std::vector<PlainRecord> records = test::unseal(self_signed(honest()));
  records.push_back({RecordKind::seek_point, encode_seek_point({})});
  expect_refusal(test::reseal(records, numbered_key(1)), "out of place");
}

TEST_CASE("a race's replay is refused if its parts are changed, dropped or reordered") {
  const test::ScratchFolder folder;
  test::record_race(folder / "a.replay", Tick{22} * ticks_per_second);
  std::vector<PlainRecord> records =
      test::unseal(must(read_file(folder / "a.replay", max_ghost_bytes)));
  const auto first = [&](RecordKind kind) {
    return std::ranges::find(records, kind, &PlainRecord::kind);
  };
  std::string_view reason;
  SUBCASE("a seek point that shows a car elsewhere") {
    Bytes& bytes = first(RecordKind::seek_point)->bytes;
    const SeekPoint point = must(decode_seek_point(bytes));
    WorldState state = must(load_snapshot(test::ring_scene(2), point.snapshot));
    state.cars[0].body.position_m.x += 0.001;
    bytes = encode_seek_point({point.hash, save_snapshot(state)});
    reason = "the seek point at tick 2400 differs";
  }
  SUBCASE("two chunks swapped") {
    std::iter_swap(first(RecordKind::chunk), first(RecordKind::chunk) + 1);
    reason = "starts at tick 240; expected 0";
  }
  SUBCASE("a driver left out") {
    records.erase(first(RecordKind::entrant));
    reason = "it names 2 drivers";
  }
  SUBCASE("a driver who never joined") {
    records.push_back(PlainRecord(*first(RecordKind::entrant)));
    reason = "it names 4 drivers";
  }
  expect_refusal(test::reseal(records, numbered_key(9)), reason);
}

TEST_CASE("every single-bit flip, every truncation and an added byte are refused") {
  const Bytes recorded = seal_ghost(honest(), {numbered_key(9), true});
  Bytes file = must(countersign(must(open_replay(memory_source(recorded))), numbered_key(1)));
  const auto verifies = [](const Bytes& bytes) {
    return verify(memory_source(bytes), {}).verified();
  };
  REQUIRE(verifies(file));
  std::vector<std::size_t> accepted;
  for (std::size_t at = 0; at < file.size(); ++at) {
    for (int bit = 0; bit < 8; ++bit) {
      file[at] ^= 1 << bit;
      accepted.insert(accepted.end(), verifies(file) ? 1 : 0, at);
      file[at] ^= 1 << bit;
    }
    accepted.insert(accepted.end(), verifies(Bytes(file.data(), file.data() + at)) ? 1 : 0, at);
  }
  CHECK(accepted.empty());
  file.push_back(0);
  expect_refusal(file, "goes on after its trailer");
}

TEST_CASE("a decompression bomb is refused, whatever size it declares") {
  const Bytes zeros(std::size_t{8} << 20U);
  Bytes bomb(1024);
  bomb.resize(ZSTD_compress(bomb.data(), bomb.size(), zeros.data(), zeros.size(), 1));
  const auto with_bomb = [&](std::size_t declared_bytes) {
    Bytes file = opening_of(self_signed(honest()));
    append_record(file, RecordKind::chunk, bomb, declared_bytes);
    return file;
  };
  expect_refusal(with_bomb(zeros.size()), "expected at most 524288");
  expect_refusal(with_bomb(500'000), "at most 256 times its size");
  expect_refusal(with_bomb(1000), "does not unpack to the 1000 bytes");
}

TEST_CASE("a file beyond a limit is refused before anything is simulated") {
  std::vector<PlainRecord> records = test::unseal(self_signed(honest()));
  Bytes file;
  std::string_view reason;
  SUBCASE("size") {
    file = self_signed(honest());
    file.resize(max_ghost_bytes + 1);
    reason = "expected at most 16777216";
  }
  SUBCASE("duration") {
    records.resize(chunk_at + 181, PlainRecord(records[chunk_at]));
    reason = "too long; expected at most 3600 s";
  }
  SUBCASE("seats") {
    records[header_at].bytes =
        encode_header({.settings = {.seats = 65}, .race = RaceSettings{.laps = 1}});
    reason = "65 seats; expected 1 to 64";
  }
  SUBCASE("countdown") {
    records[header_at].bytes = encode_header(
        {.settings = {.start_tick = Tick{1} << 62U}, .race = RaceSettings{.laps = 1}});
    reason = "ticks; expected at most 864000";
  }
  SUBCASE("kinds of car") {
    ReplayContent content = must(decode_content(records[content_at].bytes));
    content.cars.resize(17, EmbeddedContent(content.cars[0]));
    records[content_at].bytes = encode_content(content);
    reason = "17 cars; expected 1 to 16";
  }
  SUBCASE("cars in a ghost") {
    ReplayContent content = must(decode_content(records[content_at].bytes));
    content.cars.resize(2, EmbeddedContent(content.cars[0]));
    records[content_at].bytes = encode_content(content);
    reason = "2 cars; expected one in a ghost";
  }
  SUBCASE("entrants") {
    records[header_at].bytes = encode_header({.race = RaceSettings{.laps = 1}});
    records.resize(chunk_at);
    records.resize(chunk_at + 10'001, {RecordKind::entrant, encode_entrant({"Eve"})});
    reason = "too many entrants";
  }
  const Verdict verdict =
      expect_refusal(file.empty() ? test::reseal(records, numbered_key(1)) : file, reason);
  CHECK(!verdict.simulation);
}

}  // namespace
}  // namespace chicane
