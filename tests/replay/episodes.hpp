// Episodes on the ring of recordings.hpp.
#pragma once

#include <vector>

#include "shared/formats/replay/episode_recorder.hpp"
#include "tests/replay/recordings.hpp"

namespace chicane::test {

inline Venue ring_venue() {
  const Scene scene = ring_scene();
  return {scene.track, scene.models};
}

/// Ada has ballast, and rolls up to the line. Ben is on the grid's fourth slot.
inline Episode slippery_episode() {
  return {.cars = {{.placement = {.station_m = -5, .speed_mps = 8}, .ballast_kg = 50},
                   {.placement = grid_placement(*ring_scene().track, 3)}},
          .world = {.grip = 0.8F}};
}

/// The drivers are Ada and Ben, or Ada alone. Her key signs.
inline EpisodeRecorder start_recording(const Episode& episode) {
  std::vector<Identity> drivers{{"Ada", numbered_key(1).public_key(), true},
                                {"Ben", numbered_key(2).public_key(), true}};
  drivers.resize(episode.cars.size());
  return must(EpisodeRecorder::start(ring_venue(), episode, drivers, numbered_key(1)));
}

/// Every car follows the centre line.
inline void drive_for(EpisodeRecorder& recorder, Tick seconds) {
  const World& world = recorder.heat().world();
  Frame frame = empty_frame(world);
  for (Tick tick = 0; tick < seconds * ticks_per_second; ++tick) {
    for (std::uint32_t seat = 0; seat < frame.inputs.size(); ++seat) {
      frame.inputs[seat] = Pilot().drive(world, seat);
    }
    must(recorder.record(frame));
  }
}

inline Bytes record_episode(const Episode& episode, Tick seconds) {
  EpisodeRecorder recorder = start_recording(episode);
  drive_for(recorder, seconds);
  return std::move(recorder).finish();
}

}  // namespace chicane::test
