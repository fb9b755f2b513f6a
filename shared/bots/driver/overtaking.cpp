#include "shared/bots/driver/overtaking.hpp"

#include <algorithm>
#include <array>

namespace chicane {
namespace {

/// A driver stays in the slipstream until it would reach its headway within this time.
constexpr float pull_out_s = 2;
/// It also pulls out from this far beyond its headway, if it could be this much faster.
constexpr float pass_range_s = 0.3F;
constexpr float pass_advantage_mps = 1;
/// A car that slows by more than this is braking.
constexpr float coasting_mps2 = 3;
/// The share of its grip that a car must have to spare, to pull out or to stay out.
constexpr float pass_grip = 0.25F;

/// The times ahead at which a lane must keep up with a rival who pulls away this hard.
constexpr std::array<float, 4> run_glances_s{0, 0.8F, 1.6F, 2.4F};
constexpr float rival_pull_mps2 = 3;

/// The times ahead at which the two sides are compared.
constexpr std::array<float, 3> side_glances_s{0, 2, 4};

/// Beyond the headway, and negative within it.
float room_m(const Situation& now, const Rival& rival) {
  return rival.gap_m - rival.touch_m - now.speed_mps * now.talent.headway_s;
}

bool is_in_range(const Situation& now, const Rival& rival) {
  return room_m(now, rival) < max(now.speed_mps * pass_range_s, 2 * rival.touch_m);
}

bool is_catching(const Situation& now, const Rival& rival) {
  const float closing_mps = now.speed_mps - rival.speed_mps;
  return closing_mps > pass_advantage_mps && room_m(now, rival) < closing_mps * pull_out_s;
}

bool is_held_up(const Situation& now, const Traffic& traffic) {
  const std::optional<Rival>& leader = traffic.leader;
  return leader && traffic.most_mps < now.speed_mps + pass_advantage_mps &&
         is_in_range(now, *leader) &&
         now.limit_mps(now.plan.at(leader->station_m, 0)) > leader->speed_mps + pass_advantage_mps;
}

/// Whether the car could take this lane now, and keep up with the rival in it. A pull-out among
/// corners only spoils the run onto the next straight.
bool can_take(const Situation& now, const Rival& rival, float lane) {
  const auto keeps_up = [&](float ahead_s) {
    const float station_m = now.car.place.station_m + now.speed_mps * ahead_s;
    const float rival_mps = rival.speed_mps + rival_pull_mps2 * ahead_s;
    return now.limit_mps(now.plan.at(station_m, lane)) >
           max(rival_mps, ahead_s > 0 ? 0 : now.speed_mps);
  };
  return std::ranges::all_of(run_glances_s, keeps_up) && now.spare_grip(lane) > pass_grip;
}

/// An attempt goes on into the braking zone, where most passes are made.
bool is_worth_going_on(const Situation& now, const Rival& rival, float lane) {
  return is_catching(now, rival) ||
         (is_in_range(now, rival) && now.speed_mps > rival.speed_mps - pass_advantage_mps &&
          now.spare_grip(lane) > pass_grip);
}

}  // namespace

float roomier_lane(const Situation& now, const Rival& rival) {
  const float astray_m = rival.offset_m - now.plan.at(rival.station_m, 0).offset_m;
  float lean_m = 0;
  for (const float ahead_s : side_glances_s) {
    const float station_m = rival.station_m + max(rival.speed_mps, 0) * ahead_s;
    const float middle_m =
        (now.plan.at(station_m, 1).offset_m + now.plan.at(station_m, -1).offset_m) / 2;
    lean_m += now.plan.at(station_m, 0).offset_m + astray_m - middle_m;
  }
  return lean_m < 0 ? 1 : -1;
}

float choose_passing_lane(const Situation& now, const Traffic& traffic, float passing_lane) {
  if (!traffic.next_ahead) {
    return 0;
  }
  const Rival& rival = *traffic.next_ahead;
  const bool is_blocked = is_held_up(now, traffic);
  // Under braking every gap shrinks, and it is too late to pull out.
  const bool has_cause =
      rival.slowing_mps2 < coasting_mps2 &&
      (is_blocked || (passing_lane == 0 && traffic.leader && is_catching(now, rival)));
  if (has_cause) {
    if (const float lane = roomier_lane(now, rival); can_take(now, rival, lane)) {
      return lane;
    }
  }
  return passing_lane != 0 && is_worth_going_on(now, rival, passing_lane) ? passing_lane : 0;
}

}  // namespace chicane
