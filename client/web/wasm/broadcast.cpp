// Plays the pieces of a broadcast. The page fetches them, and says which tick to show.
#include <algorithm>
#include <cmath>
#include <optional>

#include "client/web/wasm/endurance_view.hpp"
#include "client/web/wasm/timing_screen.hpp"
#include "client/web/wasm/view_call.hpp"
#include "shared/formats/replay/follower.hpp"

namespace chicane {
namespace {

constexpr Tick broadcast_screen_ticks = 4;

struct Broadcast {
  Follower follower;
  /// The cars one tick earlier.
  std::vector<CarState> before;
  TimingScreen screen;
  std::size_t names_told = 0;

  void observe() { screen.observe(follower.heat(), follower.owners()); }

  Status play_to(Tick tick) {
    const Heat& heat = follower.heat();
    while (heat.tick() < tick) {
      before = heat.world().state.cars;
      CHICANE_TRY(follower.step());
      if (heat.tick() % broadcast_screen_ticks == 0 || heat.tick() == tick) {
        observe();
      }
    }
    return {};
  }

  void reply_received() {
    reply::number("ticks", static_cast<double>(follower.received()));
    reply::flag("hasAll", follower.has_all());
    const auto names = reply::list("names");
    for (; names_told < follower.entrants().size(); ++names_told) {
      reply::text("", follower.entrants()[names_told].name);
    }
  }
};

std::optional<Broadcast> broadcast;

}  // namespace

CHICANE_CALL(broadcast_open) {
  broadcast.reset();
  std::optional<Keyframe> keyframe;
  if (const Bytes bytes = argument::bytes("keyframe"); !bytes.empty()) {
    Result<Keyframe> decoded = decode_keyframe(bytes);
    CHICANE_TRY(decoded);
    keyframe = *std::move(decoded);
  }
  Result<Follower> follower = Follower::start(argument::bytes("head"), std::move(keyframe));
  CHICANE_TRY(follower);
  broadcast.emplace(Broadcast{*std::move(follower)});
  const World& world = broadcast->follower.heat().world();
  broadcast->before = world.state.cars;
  broadcast->observe();
  reply_venue({world.scene.track, world.scene.models});
  broadcast->reply_received();
  return {};
}

CHICANE_CALL(broadcast_add) {
  CHICANE_TRY(broadcast->follower.add(argument::bytes("piece")));
  broadcast->reply_received();
  return {};
}

CHICANE_CALL(broadcast_frame) {
  const Heat& heat = broadcast->follower.heat();
  const auto received = static_cast<double>(broadcast->follower.received());
  const double tick = std::clamp(argument::number("tick"), 0.0, received);
  CHICANE_TRY(broadcast->play_to(static_cast<Tick>(std::ceil(tick))));
  const double alpha = std::clamp(tick + 1 - static_cast<double>(heat.tick()), 0.0, 1.0);
  reply_blended_world(broadcast->before, heat.world(), static_cast<float>(alpha));
  broadcast->screen.reply(argument::index("focus"));
  reply_endurance(heat.world(), heat, argument::index("focus"));
  return {};
}

}  // namespace chicane
