#include "shared/bots/driver/plan.hpp"

#include "shared/bots/driver/driver.hpp"
#include "shared/bots/driver/smooth_line.hpp"
#include "shared/bots/driver/speed_profile.hpp"
#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/ribbon.hpp"

namespace chicane {
namespace {

/// From the car's side to the road's edge: room for the error in following the line.
constexpr float edge_margin_m = 0.5F;
/// From the car's side to a barrier, where an error costs more.
constexpr float barrier_margin_m = 1.2F;
/// From the car's side to the middle of the road, when it keeps to one half.
constexpr float middle_margin_m = 0.6F;

/// Bumps make the load on a tyre swing. A swing as large as its static load costs this much grip.
constexpr float bump_cost = 0.2F;

std::vector<CrossSection> sample_sections(const Track& track) {
  const std::size_t count = gate_count(track.length_m());
  std::vector<CrossSection> sections;
  sections.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const float share = static_cast<float>(i) / static_cast<float>(count);
    sections.push_back(section_at(track, share * track.length_m()));
  }
  return sections;
}

LineGate make_gate(const CrossSection& section, float half_width_m, int lane) {
  const auto room_m = [&](const SectionSide& side) {
    return min(side.road_m - edge_margin_m, side.barrier_m - barrier_margin_m) - half_width_m;
  };
  const float middle_m = (room_m(section.left) - room_m(section.right)) / 2;
  const float high_m = max(room_m(section.left), middle_m);
  const float low_m = min(-room_m(section.right), middle_m);
  const float aside_m = half_width_m + middle_margin_m;
  return {.centre_m = plan(section.centre_m),
          .left = {-section.forward.y, section.forward.x},
          .low_m = lane > 0 ? min(middle_m + aside_m, high_m) : low_m,
          .high_m = lane < 0 ? max(middle_m - aside_m, low_m) : high_m};
}

float grip_on(const TrackSegment& segment, const CarModel& car) {
  const SuspensionRates& rates = car.suspension();
  const float swing_per_m = max(rates.spring_n_per_m[0] / rates.rest_load_n[0],
                                rates.spring_n_per_m[2] / rates.rest_load_n[2]);
  return segment.road_grip / (1 + bump_cost * swing_per_m * segment.roughness_m);
}

/// Takes the places of the waypoint before, of this one and of the next.
Waypoint make_waypoint(const CrossSection& section, const Position& before, const Position& here,
                       const Position& after) {
  const Vec3 behind_m = displacement(before, here);
  const Vec3 ahead_m = displacement(here, after);
  const float step_m = max((length(behind_m) + length(ahead_m)) / 2, 1e-3F);
  const Vec3 bend_per_m = (normalised(ahead_m) - normalised(behind_m)) * (1 / step_m);
  const Vec3 forward = normalised(normalised(behind_m) + normalised(ahead_m));
  const Vec3 up = normalised(cross(forward, {-section.forward.y, section.forward.x, section.bank}));
  const Vec3 left = cross(up, forward);
  return {.direction = normalised(plan(forward)),
          .road = {.turn_per_m = dot(bend_per_m, left),
                   .dip_per_m = dot(bend_per_m, up),
                   .sky = {forward.z, left.z, up.z}}};
}

std::vector<Waypoint> make_line(const Track& track, std::span<const CrossSection> sections,
                                const CarModel& car, int lane) {
  std::vector<LineGate> gates;
  gates.reserve(sections.size());
  for (const CrossSection& section : sections) {
    gates.push_back(make_gate(section, car.spec().chassis.width_m / 2, lane));
  }
  const std::vector<double> offsets_m = smooth_line(gates);

  const std::size_t count = sections.size();
  const auto place = [&](std::size_t i) {
    return place_on(sections[i % count], static_cast<float>(offsets_m[i % count]));
  };
  std::vector<Waypoint> line(count);
  for (std::size_t i = 0; i < count; ++i) {
    line[i] = make_waypoint(sections[i], place(i + count - 1), place(i), place(i + 1));
    line[i].road.grip = grip_on(track.segment(sections[i].segment), car);
    line[i].offset_m = static_cast<float>(offsets_m[i]);
    line[i].stretch =
        length(displacement(place(i), place(i + 1))) * static_cast<float>(count) / track.length_m();
  }
  return line;
}

Waypoint blend(const Waypoint& a, const Waypoint& b, float share) {
  return {.offset_m = lerp(a.offset_m, b.offset_m, share),
          .direction = lerp(a.direction, b.direction, share),
          .stretch = lerp(a.stretch, b.stretch, share),
          .road = {.turn_per_m = lerp(a.road.turn_per_m, b.road.turn_per_m, share),
                   .dip_per_m = lerp(a.road.dip_per_m, b.road.dip_per_m, share),
                   .sky = lerp(a.road.sky, b.road.sky, share),
                   .grip = lerp(a.road.grip, b.road.grip, share)},
          .limit_mps = lerp(a.limit_mps, b.limit_mps, share),
          .wingless_limit_mps = lerp(a.wingless_limit_mps, b.wingless_limit_mps, share)};
}

}  // namespace

Waypoint DrivingPlan::at(float station_m, float lane) const {
  const float steps = station_m / spacing_m;
  const auto index = static_cast<std::size_t>(steps);
  const auto along = [&](const std::vector<Waypoint>& line) {
    return blend(line[index % line.size()], line[(index + 1) % line.size()],
                 steps - static_cast<float>(index));
  };
  return lane == 0 ? along(racing)
                   : blend(along(racing), along(lane > 0 ? left : right), abs(lane));
}

std::shared_ptr<const DrivingPlan> plan_driving(const Track& track, const CarModel& car) {
  const FloatEnvironment ieee;
  const std::vector<CrossSection> sections = sample_sections(track);
  DrivingPlan made{.whole = Handling(car, 1),
                   .wingless = Handling(car, 0),
                   .spacing_m = track.length_m() / static_cast<float>(sections.size()),
                   .left = make_line(track, sections, car, 1),
                   .racing = make_line(track, sections, car, 0),
                   .right = make_line(track, sections, car, -1)};
  for (std::vector<Waypoint>* line : {&made.left, &made.racing, &made.right}) {
    set_speed_limits(*line, made);
  }
  return std::make_shared<const DrivingPlan>(std::move(made));
}

}  // namespace chicane
