#include "server/leaderboard/proof.hpp"

#include <chrono>

#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/physics/world/step.hpp"

namespace chicane {
namespace {

/// Simulates the ghost, and notes on the way what a copy of it would share.
Resimulation follow_run(const Replay& ghost, DrivenLap& driven) {
  Resimulator resimulator(ghost);
  while (const std::optional<WorldFrame> next = resimulator.begin_tick()) {
    step(*next->world, *next->frame);
    driven.inputs.add(next->frame->inputs.front());
    driven.stations_m.push_back(next->world->state.cars.front().place.station_m);
    resimulator.end_tick();
  }
  return std::move(resimulator).finish();
}

}  // namespace

Board board_of(const Scene& scene) {
  const TrackSpec& track = scene.track->spec();
  const CarSpec& car = scene.models.front()->spec();
  return {board_key(format_hex(track_id(track)), format_hex(car_id(car)), scene.settings),
          printable(track.name), printable(car.name)};
}

BoardKey board_key(std::string track_id, std::string car_id, const WorldSettings& settings) {
  return {.track_id = std::move(track_id),
          .car_id = std::move(car_id),
          .revision = settings.revision,
          .damage = settings.damage,
          .abs_allowed = settings.abs_allowed,
          .tcs_allowed = settings.tcs_allowed};
}

Microseconds wall_time_us() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::microseconds>(now).count();
}

Result<SealedGhost> open_sealed_ghost(const Bytes& file) {
  Result<Replay> replay = open_replay(memory_source(file));
  CHICANE_TRY(replay);
  CHICANE_TRY(check_is_ghost(*replay));
  const Result<Seal> seal = check_seal(*replay);
  CHICANE_TRY(seal);
  return SealedGhost{*std::move(replay), *seal};
}

Result<ProvedLap> prove_lap(Bytes file, Microseconds entered_us) {
  const Result<SealedGhost> sealed = open_sealed_ghost(file);
  CHICANE_TRY(sealed ? check_content(sealed->replay, {}) : sealed.error());
  const Replay& ghost = sealed->replay;
  DrivenLap driven;
  const Resimulation simulation = follow_run(ghost, driven);
  if (simulation.fault) {
    return *simulation.fault;
  }
  driven.first_tick = static_cast<int>(simulation.lap->start_us * ticks_per_second / 1'000'000);
  ProvedLap proved{.board = board_of(ghost.scene),
                   .driver = ghost.header.ghost->driver,
                   .signer = ghost.header.signer,
                   .live = ghost.header.live,
                   .lap = *simulation.lap,
                   .entered_us = entered_us,
                   .ghost_id = format_hex(sealed->seal.digest),
                   .file = std::move(file),
                   .touched_wall = simulation.touched_wall,
                   .driven = std::move(driven)};
  proved.board.key.revision = ghost.versions.physics;
  return proved;
}

}  // namespace chicane
