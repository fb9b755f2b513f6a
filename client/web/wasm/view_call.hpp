// The arguments and replies that a room, a time trial and a replay have in common.
#pragma once

#include <chrono>
#include <span>
#include <string_view>

#include "client/web/wasm/bridge.hpp"
#include "shared/crypto/keys.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/race/heat.hpp"
#include "shared/time/interpolation.hpp"

namespace chicane {

/// From `throttle`, `brake`, `steer` and `buttons`.
Input input_argument();

/// From seconds.
std::chrono::nanoseconds time_argument(FieldName name);

/// From `secret`, in hex.
Result<KeyPair> key_argument();

void reply_named(FieldName field, std::string_view name, const ContentId& id);
void reply_venue(const Venue& venue);
/// The last one that the page was given.
const Venue& shown_venue();

void reply_conditions(const WorldSettings& settings);

/// The cars, the start lights, the banned assists and the time. The poses are of `tick`, which
/// has a fraction.
void reply_world(const World& world, std::span<const Pose> poses, double tick);

/// Blends by the clock's `alpha`, unless the argument `blend` is false.
void reply_blended_world(std::span<const CarState> before, const World& world, float alpha);

void reply_sectors(std::span<const Microseconds> sector_us);
void reply_lap(FieldName name, const Lap& lap);

}  // namespace chicane
