#include "client/web/wasm/view_call.hpp"

#include <algorithm>

#include "client/web/wasm/flatten.hpp"
#include "client/web/wasm/pit_lane_view.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

Venue latest_venue;

}  // namespace

Input input_argument() {
  Input input = quantise_input(static_cast<float>(argument::number("throttle")),
                               static_cast<float>(argument::number("brake")),
                               static_cast<float>(argument::number("steer")));
  input.buttons = static_cast<std::uint16_t>(argument::index("buttons") & all_buttons);
  return input;
}

std::chrono::nanoseconds time_argument(FieldName name) {
  return std::chrono::round<std::chrono::nanoseconds>(
      std::chrono::duration<double>(argument::number(name)));
}

Result<KeyPair> key_argument() {
  return parse_secret_key(argument::text("secret"));
}

void reply_named(FieldName field, std::string_view name, const ContentId& id) {
  const auto object = reply::object(field);
  reply::text("name", name);
  reply::text("id", format_hex(id));
}

const Venue& shown_venue() {
  return latest_venue;
}

void reply_venue(const Venue& venue) {
  latest_venue = venue;
  const auto object = reply::object("venue");
  reply::text("name", venue.track->spec().name);
  reply::text("id", format_hex(track_id(venue.track->spec())));
  reply::floats("shape", flatten_track(*venue.track));
  if (venue.track->pit_lane()) {
    reply_pit_lane(*venue.track);
  }
  const auto cars = reply::list("cars");
  for (const auto& model : venue.models) {
    const auto car = reply::object();
    reply::text("name", model->spec().name);
    reply::text("id", format_hex(car_id(model->spec())));
    reply::floats("shape", flatten_model(*model));
  }
}

void reply_conditions(const WorldSettings& settings) {
  reply::number("damage", static_cast<int>(settings.damage));
  reply::flag("absAllowed", settings.abs_allowed);
  reply::flag("tcsAllowed", settings.tcs_allowed);
}

void reply_world(const World& world, std::span<const Pose> poses, double tick) {
  static std::vector<float> floats;
  flatten_world(world.scene, world.state, poses, floats);
  reply::floats("world", floats);
  reply::number("timeS", tick / ticks_per_second);
  reply::seconds("startS", time_at(world.scene.settings.start_tick));
  reply::number("startLights", start_lights(world.state.tick, world.scene.settings.start_tick));
  reply::flag("absBanned", !world.scene.settings.abs_allowed);
  reply::flag("tcsBanned", !world.scene.settings.tcs_allowed);
}

void reply_blended_world(std::span<const CarState> before, const World& world, float alpha) {
  const float share = argument::flag("blend") ? alpha : 1;
  std::vector<Pose> poses(before.size());
  std::ranges::transform(
      before, world.state.cars, poses.begin(),
      [share](const CarState& was, const CarState& is) { return blend_pose(was, is, share); });
  reply_world(world, poses, std::max(static_cast<double>(world.state.tick) - 1 + share, 0.0));
}

void reply_sectors(std::span<const Microseconds> sector_us) {
  const auto sectors = reply::list("sectorsS");
  for (const Microseconds time_us : sector_us) {
    reply::seconds("", time_us);
  }
}

void reply_lap(FieldName name, const Lap& lap) {
  const auto object = reply::object(name);
  reply::number("number", lap.number);
  reply::seconds("startS", lap.start_us);
  reply::seconds("timeS", lap.time_us);
  reply::flag("valid", lap.valid);
  reply_sectors(lap.sector_us);
}

}  // namespace chicane
