// The ghost that a car is racing against. It has a world of its own, so it cannot be hit and gives
// no slipstream, and it follows that car's lap clock.
#include <optional>

#include "client/web/wasm/flatten.hpp"
#include "client/web/wasm/playback.hpp"
#include "client/web/wasm/view_call.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/content_id.hpp"

namespace chicane {
namespace {

struct GhostCar {
  Playback playback;
  Lap lap;
  Splits splits;
};

std::optional<GhostCar> ghost_car;

}  // namespace

CHICANE_CALL(ghost_car_open) {
  Result<Playback> playback = Playback::open(argument::bytes("file"));
  CHICANE_TRY(playback);
  const Replay& replay = playback->replay();
  CHICANE_TRY(check_is_ghost(replay));
  const TrackSpec& track = replay.scene.track->spec();
  if (format_hex(track_id(track)) != argument::text("trackId")) {
    return fail("it was driven on another track, '{}' [{:.8}]", track.name,
                format_hex(track_id(track)));
  }
  playback->scan(replay.ticks);
  if (playback->fault() || playback->laps().empty()) {
    return playback->fault().value_or(fail("it holds no lap"));
  }
  const SeatLap lap = playback->laps().back();
  const std::vector<float> trace = playback->trace(lap);
  Splits splits;
  splits.pass(0, 0);
  for (std::size_t at = 0; at < trace.size(); at += Playback::trace_channels) {
    splits.pass(trace[at], trace[at + 1]);
  }
  splits.pass(replay.scene.track->length_m(), to_seconds(lap.lap.time_us));

  reply::text("name", replay.entrants.front().name);
  const CarSpec& car = replay.scene.models.front()->spec();
  reply_named("track", track.name, track_id(track));
  reply_named("car", car.name, car_id(car));
  reply::floats("shape", flatten_model(*replay.scene.models.front()));
  reply::floats("trace", trace);
  reply_lap("lap", lap.lap);
  ghost_car.emplace(GhostCar{*std::move(playback), lap.lap, std::move(splits)});
  return {};
}

CHICANE_CALL(ghost_car_frame) {
  const double lap_time_s = argument::number("lapTimeS");
  if (lap_time_s <= to_seconds(ghost_car->lap.time_us)) {
    const double time_s = to_seconds(ghost_car->lap.start_us) + lap_time_s;
    const float alpha = ghost_car->playback.go_to(time_s * ticks_per_second);
    const Playhead& head = ghost_car->playback.head();
    reply_blended_world(head.before(), head.world(), alpha);
  }
  if (const auto passed_s = ghost_car->splits.time_at(argument::number("distanceM"))) {
    reply::number("passedS", *passed_s);
  }
  return {};
}

}  // namespace chicane
