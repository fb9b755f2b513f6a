#include "shared/bots/driver/lines.hpp"

#include "shared/bots/driver/smooth_line.hpp"

namespace chicane {
namespace {

/// From the car's side to the road's edge: room for the error in following the line.
constexpr float edge_margin_m = 0.5F;
/// From the car's side to a barrier, where an error costs more.
constexpr float barrier_margin_m = 1.2F;
/// From the car's side to the middle of the road, when it keeps to one half.
constexpr float middle_margin_m = 0.6F;

/// A kerb lets the car's side go this much farther out: outside a corner, and inside one.
constexpr float outside_kerb_gain_m = 0.4F;
constexpr float inside_kerb_gain_m = 1.5F;
/// A narrower kerb gives less.
constexpr float full_kerb_m = 1;
/// Above this speed, the error in following a line outgrows the margin to the edge.
constexpr float steady_mps = 90;
/// A corner this tight has the whole of its inside kerb taken.
constexpr float kerb_radius_m = 150;

/// Bumps make the load on a tyre swing. A swing as large as its static load costs this much grip.
constexpr float bump_cost = 0.2F;

/// How far from the centre line the car's side may go.
float reach_on_road_m(const SectionSide& side) {
  return min(side.road_m - edge_margin_m, side.barrier_m - barrier_margin_m);
}

/// The wheels on the inside of a corner bear little load, so a kerb costs them little grip, and an
/// error carries the car away from that edge. `turn_per_m` is positive towards this side.
float reach_over_kerb_m(const SectionSide& side, float turn_per_m, float speed_mps) {
  const float inside = saturate(turn_per_m * kerb_radius_m);
  const float kerb = saturate((side.kerb_m - side.road_m) / full_kerb_m);
  const float gain_m = kerb * lerp(outside_kerb_gain_m, inside_kerb_gain_m, inside);
  const float margin_m = edge_margin_m * square(max(speed_mps / steady_mps, 1));
  return min(side.road_m - margin_m + gain_m, side.barrier_m - barrier_margin_m);
}

/// Takes the room that the car's centre has on each side.
LineGate make_gate(const CrossSection& section, float left_m, float right_m, float half_width_m,
                   int lane) {
  const float middle_m = (left_m - right_m) / 2;
  const float high_m = max(left_m, middle_m);
  const float low_m = min(-right_m, middle_m);
  const float aside_m = half_width_m + middle_margin_m;
  return {.centre_m = plan(section.centre_m),
          .left = {-section.forward.y, section.forward.x},
          .low_m = lane > 0 ? min(middle_m + aside_m, high_m) : low_m,
          .high_m = lane < 0 ? max(middle_m - aside_m, low_m) : high_m};
}

float grip_on(const TrackSegment& segment, const CarModel& car) {
  const SuspensionRates<Quad>& rates = car.suspension();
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
                                const CarModel& car, const std::vector<double>& offsets_m) {
  std::vector<Waypoint> line(sections.size());
  for (std::size_t i = 0; i < line.size(); ++i) {
    line[i].offset_m = static_cast<float>(offsets_m[i]);
  }
  shape_line(line, {.count = static_cast<std::uint32_t>(line.size())}, track, sections, car);
  return line;
}

}  // namespace

void shape_line(std::span<Waypoint> line, Window window, const Track& track,
                std::span<const CrossSection> sections, const CarModel& car) {
  const std::size_t count = line.size();
  const auto place = [&](std::size_t i) {
    return place_on(sections[i % count], line[i % count].offset_m);
  };
  for (std::uint32_t step = 0; step < window.count; ++step) {
    const std::size_t i = (window.first + step) % count;
    Waypoint point = make_waypoint(sections[i], place(i + count - 1), place(i), place(i + 1));
    point.road.grip = grip_on(track.segment(sections[i].segment), car);
    point.offset_m = line[i].offset_m;
    point.stretch =
        length(displacement(place(i), place(i + 1))) * static_cast<float>(count) / track.length_m();
    line[i] = point;
  }
}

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

std::vector<Waypoint> line_on_road(const Track& track, std::span<const CrossSection> sections,
                                   const CarModel& car, int lane) {
  const float half_width_m = car.spec().chassis.width_m / 2;
  std::vector<LineGate> gates;
  gates.reserve(sections.size());
  for (const CrossSection& section : sections) {
    gates.push_back(make_gate(section, reach_on_road_m(section.left) - half_width_m,
                              reach_on_road_m(section.right) - half_width_m, half_width_m, lane));
  }
  return make_line(track, sections, car, smooth_line(gates));
}

std::vector<Waypoint> line_over_kerbs(const Track& track, std::span<const CrossSection> sections,
                                      const CarModel& car, std::span<const Waypoint> on_road) {
  const float half_width_m = car.spec().chassis.width_m / 2;
  std::vector<LineGate> gates;
  gates.reserve(sections.size());
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const CrossSection& section = sections[i];
    const float turn_per_m = on_road[i].road.turn_per_m;
    const float speed_mps = on_road[i].limit_mps;
    gates.push_back(make_gate(
        section, reach_over_kerb_m(section.left, turn_per_m, speed_mps) - half_width_m,
        reach_over_kerb_m(section.right, -turn_per_m, speed_mps) - half_width_m, half_width_m, 0));
  }
  return make_line(track, sections, car, smooth_line(gates));
}

}  // namespace chicane
