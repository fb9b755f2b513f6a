#include "shared/physics/vehicle/input.hpp"

#include <cmath>

#include "shared/physics/math/functions.hpp"

namespace chicane {
namespace {

int quantise(float level, float least, float full) {
  const float steps = std::isnan(level) ? 0 : clamp(level, least, 1) * full;
  return static_cast<int>(steps + flip_sign(0.5F, steps));
}

}  // namespace

Input quantise_input(float throttle, float brake, float steer) {
  return {.steer = static_cast<std::int16_t>(quantise(steer, -1, full_steer)),
          .throttle = static_cast<std::uint8_t>(quantise(throttle, 0, full_pedal)),
          .brake = static_cast<std::uint8_t>(quantise(brake, 0, full_pedal))};
}

}  // namespace chicane
