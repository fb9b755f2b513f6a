// Plays a replay or a ghost, at any speed and from any point.
#include <optional>

#include "client/web/wasm/playback.hpp"
#include "client/web/wasm/view_call.hpp"
#include "shared/time/fixed_step_clock.hpp"

namespace chicane {
namespace {

struct Viewer {
  Playback playback;
  FixedStepClock clock;
  std::size_t laps_told = 0;
};

std::optional<Viewer> viewer;

}  // namespace

CHICANE_CALL(viewer_open) {
  viewer.reset();
  Result<Playback> playback = Playback::open(argument::bytes("file"));
  CHICANE_TRY(playback);
  const Replay& replay = playback->replay();
  reply_venue(replay.venue());
  reply::seconds("durationS", time_at(replay.ticks));
  reply::flag("isGhost", replay.header.ghost.has_value());
  const auto names = reply::list("names");
  for (const Identity& entrant : replay.entrants) {
    reply::text("", entrant.name);
  }
  viewer.emplace(Viewer{*std::move(playback)});
  return {};
}

CHICANE_CALL(viewer_scan) {
  Playback& playback = viewer->playback;
  playback.scan(ticks_per_second / 2);
  reply::seconds("scannedS", time_at(playback.scanned()));
  reply::flag("done", playback.is_scanned());
  if (playback.fault()) {
    reply::text("fault", playback.fault()->message);
  }
  const auto laps = reply::list("laps");
  for (; viewer->laps_told < playback.laps().size(); ++viewer->laps_told) {
    const SeatLap& lap = playback.laps()[viewer->laps_told];
    const auto object = reply::object();
    reply::number("entry", lap.entry);
    reply::number("seat", lap.seat);
    reply_lap("lap", lap.lap);
  }
  return {};
}

CHICANE_CALL(viewer_seek) {
  viewer->playback.go_to(tick_after(argument::number("timeS")));
  return {};
}

CHICANE_CALL(viewer_frame) {
  Playback& playback = viewer->playback;
  Tick tick = playback.head().tick();
  // Fast forward can ask for more than the clock takes at once.
  for (auto left = time_argument("elapsedS"); left.count() > 0;
       left -= FixedStepClock::longest_frame) {
    tick += viewer->clock.advance(left);
  }
  playback.go_to(tick);
  const Playhead& head = playback.head();
  const bool at_end = playback.is_scanned() && head.tick() == playback.scanned();
  reply_blended_world(head.before(), head.world(), at_end ? 1 : viewer->clock.alpha());
  head.screen().reply(argument::index("focus"));
  reply::flag("atEnd", at_end);
  return {};
}

CHICANE_CALL(viewer_trace) {
  const Playback& playback = viewer->playback;
  const std::uint32_t lap = argument::index("lap");
  if (lap >= playback.laps().size()) {
    return fail("there is no lap {}", lap);
  }
  reply::floats("trace", playback.trace(playback.laps()[lap]));
  return {};
}

}  // namespace chicane
