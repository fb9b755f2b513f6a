#include "shared/bots/driver/pit_route.hpp"

#include <utility>

#include "shared/bots/driver/lines.hpp"
#include "shared/bots/driver/speed_profile.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/track/pit_site.hpp"

namespace chicane {
namespace {

// The room to cross the road, and before that to brake. A short lap gives each a share of itself.
constexpr float crossing_m = 200;
constexpr float crossing_share = 0.12F;
constexpr float notice_m = 350;
constexpr float notice_share = 0.25F;

/// The car behind does not expect the braking, and the limiter may brake in a swerve.
constexpr GripShares pit_shares{.cornering = 0.72F, .braking = 0.7F};

/// The car is down to the limit this far before the line, and stays there as far beyond it.
constexpr float line_margin_m = 6;

/// From the car's side, where a barrier stands at the road's edge.
constexpr float barrier_room_m = 1.8F;

constexpr float box_swerve_m = 40;
/// The car stands this far off its box's middle, so that its corners clear the barrier.
constexpr float box_inset_m = 0.5F;

/// From 0 in the fast lane to 1 in the box.
float share_in_box(const PitLane& lane, float box_m, float station_m) {
  const float room_m = station_m < box_m ? box_m - lane.wall_from_m : lane.wall_to_m - box_m;
  const float from_box_m = max(abs(station_m - box_m) - pit_box_length_m / 2, 0);
  return smoothstep(1 - from_box_m / min(room_m, box_swerve_m));
}

float route_offset_m(const Track& track, const CarModel& car, const CrossSection& section,
                     std::optional<float> box_m, float station_m) {
  const PitLane& lane = *track.pit_lane();
  const float lap_station_m = station_m < 0 ? station_m + track.length_m() : station_m;
  const float reach_m = (lane.side > 0 ? section.left : section.right).barrier_m -
                        car.spec().chassis.width_m / 2 - barrier_room_m;
  const float out_m = min(lane.side * pit_path_offset_m(track, lap_station_m), reach_m);
  return lerp(lane.side * out_m, lane.box_m - lane.side * box_inset_m,
              box_m ? share_in_box(lane, *box_m, station_m) : 0);
}

/// From 0 on a line of the plan to 1 on the route.
float share_on_route(const PitLane& lane, const PitStations& stations, float station_m) {
  return smoothstep(min(station_m - stations.leave_m, stations.rejoin_m - station_m) /
                    (lane.entry_m - stations.leave_m));
}

Window window_between(const DrivingPlan& plan, float from_m, float to_m) {
  const float two_laps_m = 2 * plan.spacing_m * static_cast<float>(plan.racing.size());
  return {plan.wrapped(static_cast<std::uint32_t>((from_m + two_laps_m) / plan.spacing_m)),
          static_cast<std::uint32_t>((to_m - from_m) / plan.spacing_m) + 1};
}

}  // namespace

PitStations pit_stations(const Track& track) {
  const PitLane& lane = *track.pit_lane();
  const float across_m = min(crossing_m, crossing_share * track.length_m());
  const float leave_m = lane.entry_m - across_m;
  return {.call_m = leave_m - min(notice_m, notice_share * track.length_m()),
          .leave_m = leave_m,
          .rejoin_m = lane.exit_m + across_m};
}

std::shared_ptr<const DrivingPlan> plan_pit_route(const DrivingPlan& plan, const Track& track,
                                                  const CarModel& car, std::optional<float> box_m) {
  const PitLane& lane = *track.pit_lane();
  const PitStations stations = pit_stations(track);
  const Detour detour{.window = window_between(plan, stations.leave_m, stations.rejoin_m),
                      .run_up = window_between(plan, stations.call_m, stations.leave_m).count,
                      .slow = window_between(plan, lane.wall_from_m - line_margin_m,
                                             lane.wall_from_m + line_margin_m),
                      .slow_mps = lane.limit_mps};

  DrivingPlan route = plan;
  const std::array lines{&route.left, &route.racing, &route.right};
  for (std::uint32_t step = 0; step < detour.window.count; ++step) {
    const std::uint32_t i = plan.wrapped(detour.window.first + step);
    const float lap_station_m = static_cast<float>(i) * plan.spacing_m;
    const float station_m = pit_station_m(track, lap_station_m);
    route.sections[i] = section_at(track, lap_station_m);
    const float offset_m = route_offset_m(track, car, route.sections[i], box_m, station_m);
    for (std::vector<Waypoint>* line : lines) {
      float& line_m = (*line)[i].offset_m;
      line_m = lerp(line_m, offset_m, share_on_route(lane, stations, station_m));
    }
  }
  for (std::vector<Waypoint>* line : lines) {
    shape_line(*line, detour.window, track, route.sections, car);
    set_detour_limits(*line, plan, pit_shares, detour);
  }
  return std::make_shared<const DrivingPlan>(std::move(route));
}

}  // namespace chicane
