// Plays a replay or a ghost, at any speed and from any point.
#include <optional>

#include "client/web/wasm/endurance_view.hpp"
#include "client/web/wasm/incident_feed.hpp"
#include "client/web/wasm/playback.hpp"
#include "client/web/wasm/view_call.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

struct Viewer {
  Playback playback;
  IncidentFeed incidents;
  std::size_t laps_told = 0;
};

std::optional<Viewer> viewer;

}  // namespace

CHICANE_CALL(viewer_open) {
  viewer.reset();
  Result<Playback> playback = Playback::open(argument::bytes("file"));
  CHICANE_TRY(playback);
  const Replay& replay = playback->replay();
  reply_venue({playback->head().world().scene.track, replay.scene.models});
  reply::number("ticks", static_cast<double>(replay.ticks));
  reply::number("startTick", static_cast<double>(replay.scene.settings.start_tick));
  reply_conditions(replay.scene.settings);
  reply::flag("isGhost", replay.header.ghost.has_value());
  reply::flag("isRace", replay.header.race && replay.header.race->kind == SessionKind::race);
  reply::flag("isEndurance", replay.scene.settings.endurance.has_value());
  const auto entrants = reply::list("entrants");
  for (const Identity& entrant : replay.entrants) {
    const auto object = reply::object();
    reply::text("name", entrant.name);
    reply::text("key", format_hex(entrant.key));
    reply::flag("bot", entrant.bot);
  }
  viewer.emplace(Viewer{*std::move(playback)});
  return {};
}

CHICANE_CALL(viewer_scan) {
  Playback& playback = viewer->playback;
  playback.scan(slice_ticks);
  reply::number("ticks", static_cast<double>(playback.scanned()));
  reply::flag("done", playback.is_scanned());
  if (playback.fault()) {
    reply::text("fault", playback.fault()->message);
  }
  reply::flag("truncated", playback.log().truncated);
  viewer->incidents.reply(playback);
  const auto laps = reply::list("laps");
  for (; viewer->laps_told < playback.laps().size(); ++viewer->laps_told) {
    const SeatLap& lap = playback.laps()[viewer->laps_told];
    const auto object = reply::object();
    reply::number("entry", lap.entry);
    reply::number("seat", lap.seat);
    reply::number("model", lap.model);
    reply_lap("lap", lap.lap);
  }
  return {};
}

CHICANE_CALL(viewer_approach) {
  reply::flag("arrived", viewer->playback.approach(argument::index("tick")));
  return {};
}

CHICANE_CALL(viewer_frame) {
  const float alpha = viewer->playback.go_to(argument::number("tick"));
  const Playhead& head = viewer->playback.head();
  reply_blended_world(head.before(), head.world(), alpha);
  head.screen().reply(argument::index("focus"));
  reply_endurance(head.world(), head.player().heat(), argument::index("focus"));
  return {};
}

CHICANE_CALL(viewer_input) {
  const Playhead& head = viewer->playback.head();
  const std::uint32_t seat = argument::index("seat");
  if (seat >= head.world().state.cars.size()) {
    return fail("there is no seat {}", seat);
  }
  const Input input = head.input(seat);
  reply::number("throttle", static_cast<double>(input.throttle) / full_pedal);
  reply::number("brake", static_cast<double>(input.brake) / full_pedal);
  reply::number("steer", static_cast<double>(input.steer) / full_steer);
  reply::number("buttons", input.buttons);
  return {};
}

CHICANE_CALL(viewer_trace) {
  Playback& playback = viewer->playback;
  const std::uint32_t lap = argument::index("lap");
  if (lap >= playback.laps().size()) {
    return fail("there is no lap {}", lap);
  }
  reply::floats("trace", playback.trace(playback.laps()[lap], argument::index("from"),
                                        argument::index("count")));
  return {};
}

}  // namespace chicane
