#include "shared/bots/driver/defence.hpp"

namespace chicane {
namespace {

/// An attacker is a threat if it is gaining, and would be within this time of the tail by the
/// corner.
constexpr float threat_s = 0.3F;
constexpr float gaining_mps = 0.5F;
constexpr float run_s = 3;

/// The move takes this long. It must be over before the attacker draws level.
constexpr float move_s = 2;

// The corner is looked for within this time at the present speed, in steps of this length.
constexpr float search_s = 6;
constexpr float search_step_m = 10;
/// A corner that needs less braking than this is no place for a pass.
constexpr float braking_corner_share = 0.8F;

bool is_threat(const Situation& now, const Rival& attacker) {
  const float closing_mps = attacker.speed_mps - now.speed_mps;
  const float clear_m = -attacker.gap_m - attacker.touch_m;
  return closing_mps > gaining_mps && clear_m > closing_mps * move_s &&
         clear_m < closing_mps * run_s + now.speed_mps * threat_s;
}

/// Whether the attacker has pulled out to that side already, so that the move would be a block.
bool has_taken(const Situation& now, const Rival& attacker, float lane) {
  const float line_m = now.plan.at(attacker.station_m, 0).offset_m;
  return (attacker.offset_m - line_m) * lane > attacker.beside_m / 2;
}

}  // namespace

std::optional<Defence::Corner> Defence::next_braking_corner(const Situation& now) {
  // Within half a lap, since stations are compared the shorter way round.
  const float search_m = min(now.speed_mps * search_s, now.world.track().length_m() / 2);
  const auto steps = static_cast<int>(search_m / search_step_m);
  Waypoint point = now.plan.at(now.car.place.station_m, 0);
  for (int step = 0; step < steps; ++step) {
    const float station_m = now.car.place.station_m + static_cast<float>(step) * search_step_m;
    const Waypoint next = now.plan.at(station_m + search_step_m, 0);
    if (next.limit_mps > point.limit_mps &&
        now.limit_mps(point) < braking_corner_share * now.speed_mps) {
      return Corner{station_m, flip_sign(1.0F, point.road.turn_per_m)};
    }
    point = next;
  }
  return std::nullopt;
}

float Defence::choose_lane(const Situation& now, const std::optional<Rival>& attacker, float lane) {
  if (defended_ &&
      station_gap_m(now.world.track(), now.car.place.station_m, defended_->apex_m) < 0) {
    defended_.reset();
  }
  if (defended_) {
    defended_->inside = lane == defended_->inside ? lane : 0;
    return defended_->inside;
  }
  if (lane != 0 || !attacker || !is_threat(now, *attacker)) {
    return 0;
  }
  const std::optional<Corner> corner = next_braking_corner(now);
  if (!corner || has_taken(now, *attacker, corner->inside) || !now.can_move_to(corner->inside)) {
    return 0;
  }
  defended_ = corner;
  return corner->inside;
}

}  // namespace chicane
