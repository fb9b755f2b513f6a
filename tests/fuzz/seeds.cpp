// Writes the inputs that each fuzzer starts from, into FOLDER/NAME.
#include "shared/base/files.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/content/cars/car_file.hpp"
#include "shared/formats/replay/player.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/net/messages.hpp"
#include "shared/net/udp/packet.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/cars/sample_car.hpp"
#include "tests/content/samples.hpp"
#include "tests/content/saved_forms.hpp"
#include "tests/content/stadium.hpp"
#include "tests/determinism/recording.hpp"
#include "tests/fuzz/server_script.hpp"
#include "tests/replay/recordings.hpp"
#include "tests/support/track_from_text.hpp"
#include "tests/support/unwrap_replay.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;
using test::must;

/// A mutation of a compressed record seldom gets past zstd, so each seed also comes unwrapped.
void save_replay(const fs::path& path, const Bytes& file) {
  must(write_file(path, file));
  must(write_file(path.string() + "-unwrapped", must(test::unwrap_replay(memory_source(file)))));
}

/// Short, since the fuzzer simulates all of it, and so with a seek point far earlier than usual.
Bytes short_race(const fs::path& scratch) {
  test::record_race(scratch, ticks_per_second + 8);
  const Replay replay = must(open_replay_file(scratch));
  Player player(replay);
  must(player.seek(ticks_per_second));
  std::vector<test::PlainRecord> records = test::unseal(must(read_file(scratch, max_ghost_bytes)));
  const SeekPoint point{player.hash(), save_snapshot(player.world().state)};
  records.insert(records.end() - 1, {RecordKind::seek_point, encode_seek_point(point)});
  return test::reseal(records, test::numbered_key(9));
}

void write_network_seeds(const fs::path& folder) {
  using test::ScriptStep;
  int count = 0;
  const auto save = [&](std::string_view fuzzer, ScriptStep step, const Bytes& bytes) {
    Bytes script{static_cast<std::uint8_t>(step), static_cast<std::uint8_t>(bytes.size())};
    script.insert(script.end(), bytes.begin(), bytes.end());
    script.insert(script.end(), {static_cast<std::uint8_t>(ScriptStep::wait), 5});
    fs::create_directories(folder / fuzzer);
    fs::create_directories(folder / "server");
    must(write_file(folder / fuzzer / std::to_string(++count), bytes));
    must(write_file(folder / "server" / std::to_string(count), script));
  };
  const Bytes some{1, 2, 3};
  for (const Message& message : std::vector<Message>{
           message::Challenge{}, message::Join{.driver = {"Ann"}},
           message::Welcome{0, some, {some}}, message::Ready{}, message::Roster{.lines = {{"Ann"}}},
           message::Start{.setup = {.world = {.seats = 2}}},
           message::Inputs{1, {{4, 4, {1, 2, 3}}, {8, 4, {}}}, 4}, message::Frames{some, 1},
           message::Resync{1, 4, {1, 2}}, message::Snapshot{}, message::End{},
           message::Goodbye{.text = "bye"}}) {
    save("message", ScriptStep::message, *encode_message(message));
  }
  for (const Packet& packet : {Packet{1, packet::Hello{}}, Packet{1, packet::Refuse{}},
                               Packet{1, packet::Retry{}}, Packet{1, packet::Sealed{1, some}}}) {
    save("packet", ScriptStep::datagram, encode_packet(packet));
  }
  save("packet", ScriptStep::content,
       encode_sealable(packet::Data{{1, {2}}, Cargo::fragment, 3, some}));
  save("packet", ScriptStep::moved_content, encode_sealable(packet::Echo{}));
}

std::vector<std::string> map_seeds() {
  using namespace test;
  const Path laps = stadium_path(0, 3.2 * stadium_lap_m, 45);
  const std::string tags = R"(<tag k="highway" v="raceway"/><tag k="oneway" v="yes"/>)";
  const std::string relation = R"(<relation><tag k="type" v="circuit"/>)"
                               R"(<member type="way" ref="1" role="forward"/></relation>)";
  std::vector<std::string> ways{geojson_way(stadium_link(), R"("name": "Pit lane")")};
  for (const Path& piece : stadium_pieces()) {
    ways.push_back(geojson_way(piece, R"("highway": "raceway", "width": 9)"));
  }
  return {geojson_of(ways),
          osm_stadium(tags, relation + osm_way(5, stadium_link(), tags)),
          gpx_of(laps, R"(<wpt lat="60" lon="10"><name>Start</name></wpt>)"),
          "lat,lon\n" + on_globe(laps, "{lat},{lon}", "\n"),
          kml_of(kml_line(stadium_path(0, stadium_lap_m + 60, 45))),
          kml_of(kml_line(stadium_path(0, stadium_lap_m, 45, -5), "left") +
                 kml_line(stadium_path(0, stadium_lap_m, 40, 5), "right"))};
}

void write_content_seeds(const fs::path& folder) {
  int count = 0;
  const auto save = [&](std::string_view fuzzer, const auto& bytes) {
    fs::create_directories(folder / fuzzer);
    must(write_file(folder / fuzzer / std::to_string(++count), bytes));
  };
  for (const test::SavedForm& form : test::csv_forms(test::sample_inputs)) {
    save("csv", form.bytes);
  }
  for (const std::string& text :
       {test::sample_centre_line, test::sample_bounds, test::sample_geojson, test::sample_sections,
        test::sample_points}) {
    save("track", text);
  }
  save("track", R"({"type": "FeatureCollection", "features": [{"type": "Feature", )"
                R"("properties": {"name": "A"}, "geometry": )" +
                    test::sample_geojson + "}]}");
  save("track",
       encode_track(must(test::track_from_text(test::sample_points, "seed.toml"))->spec()));
  save("track", std::string("x (m),y (m),width\nm,m,m\n0,0,9\n60,0,9\n60,60,9\n0,60,9\n"));
  for (const std::string& text : map_seeds()) {
    save("map", text);
  }
  save("torcs", test::torcs_stadium);
  for (const std::string& text : {test::sample_car, test::budget_car}) {
    save("car", text);
    save("car", encode_car(must(parse_car(text))));
  }
  save("tir", test::sample_tir);
  save("tir", test::version6_tir);
}

void write_replay_seeds(const fs::path& folder) {
  fs::create_directories(folder / "replay");
  fs::create_directories(folder / "snapshot");
  const fs::path scratch = folder / "scratch.replay";
  const Ghost ghost = test::record_run({.max_ticks = 16}).ghosts.front();
  save_replay(folder / "replay/ghost", seal_ghost(ghost, {test::numbered_key(1)}));
  save_replay(folder / "replay/race", short_race(scratch));

  test::record_race(scratch, Tick{12} * ticks_per_second);
  const Replay race = must(open_replay_file(scratch));
  Player player(race);
  for (const Tick tick : {Tick{1}, race.ticks / 2, race.ticks}) {
    must(player.seek(tick));
    const fs::path path = folder / fmt::format("snapshot/tick-{}", tick);
    must(write_file(path, save_snapshot(player.world().state)));
  }
  fs::remove(scratch);
}

/// Snapshots from all through the scenario, and its first second as a replay.
void write_endurance_seeds(const fs::path& folder, test::Scenario scenario) {
  constexpr Tick snapshot_ticks = Tick{3} * ticks_per_second;

  const test::Recording run = test::record(scenario);
  World world = run.start;
  for (const Frame& frame : run.frames) {
    step(world, frame);
    if (world.state.tick % snapshot_ticks == 1) {
      const std::string name = fmt::format("snapshot/{}-{}", scenario.file_name, world.state.tick);
      must(write_file(folder / name, save_snapshot(world.state)));
    }
  }
  const fs::path scratch = folder / "scratch.replay";
  scenario.length_s = 1;
  test::save_golden(scenario, scratch);
  save_replay(folder / "replay" / scenario.file_name, must(read_file(scratch, max_ghost_bytes)));
  fs::remove(scratch);
}

void write_broadcast_seed(const fs::path& folder) {
  const Bytes keyframe = must(read_file(CHICANE_BROADCAST "/keyframe", max_ghost_bytes));
  const Bytes piece = must(read_file(CHICANE_BROADCAST "/piece", max_ghost_bytes));
  Bytes seed{static_cast<std::uint8_t>(keyframe.size()),
             static_cast<std::uint8_t>(keyframe.size() / 256)};
  seed.insert(seed.end(), keyframe.begin(), keyframe.end());
  seed.insert(seed.end(), piece.begin(), piece.end());
  fs::create_directories(folder / "broadcast");
  must(write_file(folder / "broadcast/1", seed));
}

}  // namespace
}  // namespace chicane

int main(int argc, char** argv) try {
  if (argc != 2) {
    throw std::runtime_error("usage: fuzz_seeds FOLDER");
  }
  chicane::write_content_seeds(argv[1]);
  chicane::write_replay_seeds(argv[1]);
  chicane::write_endurance_seeds(argv[1], chicane::test::shower_scenario());
  chicane::write_endurance_seeds(argv[1], chicane::test::stints_scenario());
  chicane::write_network_seeds(argv[1]);
  chicane::write_broadcast_seed(argv[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
