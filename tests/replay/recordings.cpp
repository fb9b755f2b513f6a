#include "tests/replay/recordings.hpp"

#include "shared/base/random.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/trial_run.hpp"
#include "tests/race/loops.hpp"

namespace chicane::test {
namespace {

constexpr Tick ticks_per_input = 4;

void seat_driver(ReplayWriter& writer, Frame& frame, std::uint8_t seat, const char* name) {
  writer.introduce({.name = name, .key = numbered_key(1).derive(name).public_key()});
  frame.events.push_back({.kind = EventKind::join, .seat = seat, .slot = seat});
}

}  // namespace

KeyPair numbered_key(std::uint8_t number) {
  return KeyPair(KeySeed{number});
}

Scene ring_scene(std::uint32_t seats) {
  static const auto track = ring_track(20, 24);
  std::vector<std::string> warnings;
  static const auto car = must(load_car("gt", warnings));
  return {.track = track, .models = {car}, .settings = {.seats = seats}};
}

Input Pilot::drive(const World& world, std::uint32_t seat) const {
  const CarState& car = world.state.cars[seat];
  const bool reversing = speed_mps < 0;
  const float aim_station_m = car.place.station_m + (reversing ? -7.0F : 7.0F);
  const Position aim_m = place_on(section_at(world.track(), aim_station_m), offset_m);
  const Vec3 seen_m =
      to_local(axes_of(car.body.orientation), displacement(car.body.position_m, aim_m));
  const float lack_mps = abs(speed_mps) - length(car.body.velocity_mps);
  Random hand(hand_seed * 1'000'000 + world.state.tick / 60);
  const float wander = hand_seed == 0 ? 0 : hand.between(-0.04F, 0.04F);
  return quantise_input(min(lack_mps / 4, 0.5F), 0, 10 * seen_m.y / dot(seen_m, seen_m) + wander)
      .with(Button::reverse, reversing);
}

RunRecord record_run(const Run& run) {
  World world = must(start_run(run.scene, run.spawn_seed));
  if (run.placement) {
    spawn(world, 0, 0, *run.placement);
  }
  LapTimer timer(world.track(), world.state.cars[0]);
  GhostRecorder recorder({"Ada", numbered_key(1).public_key()});
  recorder.start(run.scene, run.spawn_seed);
  RunRecord record{.hashes = {0}};
  Frame frame = empty_frame(world);
  while (timer.laps() < run.laps && world.state.tick < run.max_ticks) {
    if (world.state.tick % ticks_per_input == 0) {
      frame.inputs[0] = run.pilot.drive(world, 0);
    }
    frame.events.assign(world.state.tick == run.reset_tick ? 1 : 0, {.kind = EventKind::reset});
    step(world, frame);
    record.hashes.push_back(state_hash(world.state, record.hashes.back()));
    recorder.record(frame, record.hashes.back());
    if (timer.observe(world.track(), world.state.cars[0], world.state.tick)) {
      record.ghosts.push_back(recorder.cut(*timer.last_lap()));
    }
  }
  if (record.ghosts.empty()) {
    record.ghosts.push_back(recorder.cut({.number = 1, .time_us = 10'000'000}));
  }
  return record;
}

RaceRecord record_race(const std::filesystem::path& file, Tick ticks, bool finish) {
  Scene scene = ring_scene(2);
  scene.settings.start_tick = ticks_per_second;
  const RaceSettings settings{.laps = 3};
  World world = must(make_world(scene));
  Race race(scene, settings);
  ReplayWriter writer = must(ReplayWriter::create(file, scene, settings, {numbered_key(9), true}));
  RaceRecord record{.hashes = {0}};
  Frame frame = empty_frame(world);
  for (Tick tick = 0; tick < ticks; ++tick) {
    frame.events.clear();
    if (tick == 0) {
      seat_driver(writer, frame, 0, "Ada");
      seat_driver(writer, frame, 1, "Ben");
    } else if (tick == Tick{10} * ticks_per_second) {
      frame.events.push_back({.kind = EventKind::leave, .seat = 1});
    } else if (tick == Tick{16} * ticks_per_second + 7) {
      seat_driver(writer, frame, 1, "Cy");
    }
    for (std::uint32_t seat = 0; seat < 2 && tick % ticks_per_input == 1; ++seat) {
      frame.inputs[seat] = Pilot{.offset_m = seat == 0 ? 1.8F : -1.8F}.drive(world, seat);
    }
    step(world, frame);
    record.hashes.push_back(state_hash(world.state, record.hashes.back()));
    race.observe(world, frame);
    must(writer.record(world, frame, record.hashes.back()));
  }
  if (finish) {
    must(writer.finish());
  }
  record.standings = race.standings(world);
  return record;
}

std::vector<PlainRecord> unseal(const Bytes& file) {
  const ReplaySource source = memory_source(file);
  std::vector<PlainRecord> records;
  std::optional<Record> record = must(find_record(source, preamble_bytes));
  for (; record && record->kind != RecordKind::trailer;
       record = must(find_record(source, record->end()))) {
    records.push_back({record->kind, must(read_record(source, *record))});
  }
  return records;
}

Bytes reseal(const std::vector<PlainRecord>& records, const KeyPair& key) {
  Sealer sealer(ReplayVersions{session_format_version, base_physics_revision});
  for (const PlainRecord& record : records) {
    sealer.add(record.kind, record.bytes);
  }
  sealer.finish(key);
  return sealer.take();
}

}  // namespace chicane::test
