#include <future>

#include <doctest/doctest.h>
#include <unistd.h>

#include "server/broadcast/broadcasts.hpp"
#include "shared/formats/replay/follower.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "tests/server/simulation.hpp"
#include "tests/support/await_that.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/must.hpp"
#include "tests/support/paths.hpp"

namespace {

std::atomic<int> flushes = 0;
std::atomic<bool> disk_fails = false;

}  // namespace

// It takes the place of the C library's, so that the tests see each flush and can make one fail.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int fdatasync(int file) {
  ++flushes;
  errno = EIO;
  return disk_fails ? -1 : fsync(file);
}

namespace chicane::test {
namespace {

/// A practice of two seats that is written and fed as a room's is.
struct Practice {
  ScratchFolder folder;
  ArchivePaths paths{folder.path()};
  KeyPair key{KeySeed{1}};
  RaceSettings rules{.kind = SessionKind::practice, .laps = 100};
  Heat heat = must(Heat::start(ring_venue(), {.race = rules, .world = {.seats = 2}}));
  SessionRecorder recorder;
  ReplayStream stream{paths.replay("id"), heat.world().scene, rules, {key}};
  std::shared_ptr<ReplayProgress> progress = std::make_shared<ReplayProgress>();
  std::optional<SessionFeed> feed{std::in_place, "id", progress, false};
  SessionBroadcast broadcast{feed->session(), paths.replay("id")};

  void write() {
    stream.add(recorder.take());
    must(stream.write());
    progress->bytes = stream.written_bytes();
  }

  void step(std::vector<Event> events = {}) {
    const Frame frame{{{.steer = 300, .throttle = 40}, {}}, std::move(events)};
    heat.advance(frame);
    feed->observe(heat, frame);
    must(recorder.record(heat.world(), frame, heat.hash()));
  }

  void join(const std::string& name, std::uint8_t seat) {
    const Identity driver{name, {static_cast<std::uint8_t>(name.front())}};
    feed->introduce(driver);
    must(recorder.introduce(driver));
    step({{.seat = seat, .slot = seat}});
  }

  void run_to(double time_s) {
    while (static_cast<double>(heat.tick()) < time_s * ticks_per_second) {
      step();
    }
    write();
  }

  std::vector<Piece> published() {
    must(broadcast.catch_up());
    return broadcast.latest_chunks();
  }

  /// As the index would have it.
  Follower newcomer() {
    must(broadcast.catch_up());
    const Piece* keyframe = broadcast.keyframe();
    return must(Follower::start(*broadcast.head()->bytes,
                                keyframe != nullptr
                                    ? std::optional(must(decode_keyframe(*keyframe->bytes)))
                                    : std::nullopt));
  }
};

Status play(Follower& follower, const std::vector<Piece>& pieces) {
  for (const Piece& piece : pieces) {
    CHICANE_TRY(piece.first_tick < follower.received() ? Status() : follower.add(*piece.bytes));
  }
  while (follower.heat().tick() < follower.received()) {
    CHICANE_TRY(follower.step());
  }
  return {};
}

TEST_CASE("a piece is published only after a flush, and nothing is flushed until somebody asks") {
  Practice practice;
  flushes = 0;
  practice.run_to(2);
  CHECK(flushes == 0);
  CHECK(practice.published().size() == 2);
  CHECK(practice.published().size() == 2);
  CHECK(flushes == 1);

  practice.run_to(3);
  disk_fails = true;
  CHECK(practice.broadcast.catch_up().error().message == Contains("flush"));
  disk_fails = false;
  CHECK_FALSE(practice.broadcast.catch_up());
  CHECK(practice.broadcast.latest_chunks().size() == 2);
}

TEST_CASE("neither a preview nor a short chunk without its trailer is a piece") {
  Practice practice;
  practice.join("Ann", 0);
  practice.run_to(1.5);
  must(practice.stream.write_preview(practice.recorder.preview_chunk()));
  CHECK(practice.published().size() == 1);
  practice.run_to(2.5);
  practice.recorder.finish();
  practice.write();
  CHECK(practice.published().size() == 2);

  practice.stream.finish();
  practice.write();
  Follower follower = practice.newcomer();
  must(play(follower, practice.published()));
  CHECK(follower.has_all());
  CHECK(follower.heat().save() == practice.heat.save());
}

TEST_CASE("at any moment, a newcomer gets the state and the drivers that the room has") {
  Practice practice;
  practice.join("Ann", 0);
  practice.join("Bob", 1);
  practice.step({{.kind = EventKind::penalty, .seat = 1, .seconds = 5}});
  practice.step({{.kind = EventKind::leave, .seat = 1}});
  practice.run_to(200);
  practice.join("Bob", 1);
  practice.step({{.kind = EventKind::penalty, .seat = 1, .seconds = -9}});
  const std::vector<EntryOwner> owners{{0, 0}, {1, 5'000'000}, {1, -5'000'000}};
  for (Tick second = 201; second <= 215; ++second) {
    practice.run_to(static_cast<double>(second));
    Follower follower = practice.newcomer();
    CHECK(follower.received() <= (second - 4) * ticks_per_second);
    must(play(follower, practice.published()));
    CHECK(follower.heat().save() == practice.heat.save());
    CHECK(follower.entrants().back().name == "Bob");
    CHECK(std::ranges::equal(follower.owners(), owners));
  }
}

TEST_CASE("a follower refuses pieces and keyframes that do not belong to the session") {
  Practice honest;
  Practice other;
  honest.join("Ann", 0);
  other.join("Ann", 1);
  honest.run_to(15);
  other.run_to(15);
  const auto fault_of = [&](const std::vector<Piece>& pieces) {
    Follower follower = honest.newcomer();
    const Status played = play(follower, pieces);
    return played ? "" : played.error().message;
  };
  std::vector<Piece> pieces = honest.published();
  CHECK(fault_of(pieces) == "");
  CHECK(fault_of(other.published()) == Contains("seek point at tick 2400 differs"));
  CHECK(fault_of({pieces[11]}) == Contains("starts at tick 2640; expected 2400"));
  CHECK(fault_of({pieces[10], other.published()[11]}) == Contains("differs from the broadcast"));
  pieces[11].bytes =
      std::make_shared<Bytes>(pieces[11].bytes->begin(), pieces[11].bytes->end() - 1);
  CHECK(fault_of(pieces) == Contains("no record in its place"));

  Keyframe keyframe = must(decode_keyframe(*honest.broadcast.keyframe()->bytes));
  keyframe.owners.front().first_entry = 1;
  CHECK(Follower::start(*honest.broadcast.head()->bytes, keyframe).error().message ==
        Contains("do not fit"));
}

Bytes version_1_file(std::string_view name) {
  return must(read_file(source_file("tests/golden/v1.1/broadcast") / name, 1U << 20U));
}

Result<Follower> follow_version_1(const Bytes& keyframe_bytes, const Bytes& piece) {
  Result<Keyframe> keyframe = decode_keyframe(keyframe_bytes);
  CHICANE_TRY(keyframe);
  Result<Follower> follower = Follower::start(version_1_file("head"), *std::move(keyframe));
  CHICANE_TRY(follower);
  CHICANE_TRY(play(*follower, {{"", follower->received(), std::make_shared<Bytes>(piece)}}));
  return follower;
}

// The piece holds the seek point and the hash that the keyframe must lead to.
TEST_CASE("a keyframe and a piece of version 1 still play") {
  const Follower follower =
      must(follow_version_1(version_1_file("keyframe"), version_1_file("piece")));
  CHECK(follower.heat().tick() % seek_point_ticks == race_chunk_ticks);
  CHECK(follower.entrants().size() == 2);
  CHECK(follower.owners().size() == 2);
  CHECK(follower.heat().standings().front().laps > 0);
}

TEST_CASE("a damaged keyframe or piece is refused, or leads to the true state") {
  const std::array files{version_1_file("keyframe"), version_1_file("piece")};
  const std::uint64_t hash = must(follow_version_1(files[0], files[1])).heat().hash();
  for (std::size_t file = 0; file < files.size(); ++file) {
    for (std::size_t byte = 0; byte < files[file].size(); byte += 7) {
      auto damaged = files;
      damaged[file][byte] ^= static_cast<std::uint8_t>(1U << byte % 8);
      const Result<Follower> follower = follow_version_1(damaged[0], damaged[1]);
      CHECK((!follower || follower->heat().hash() == hash));
    }
  }
}

TEST_CASE("a session is forgotten some time after its end") {
  Practice practice;
  Broadcasts broadcasts(practice.paths, {.kept = std::chrono::seconds(0)});
  const auto is_known = [&] {
    const auto known = std::make_shared<std::promise<bool>>();
    broadcasts.find_latest("main", [known](const SessionBroadcast* latest, const auto*) {
      known->set_value(latest != nullptr);
    });
    return known->get_future().get();
  };
  broadcasts.add("main", practice.feed->session());
  CHECK(is_known());
  practice.feed.reset();
  await_that([&] { return !is_known(); });
}

}  // namespace
}  // namespace chicane::test
