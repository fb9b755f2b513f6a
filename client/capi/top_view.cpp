#include "client/capi/top_view.hpp"

#include <algorithm>
#include <vector>

#include "client/capi/canvas.hpp"
#include "shared/physics/track/pit_lane.hpp"

namespace chicane {
namespace {

namespace paint {
constexpr Colour landscape{38, 62, 42};
constexpr Colour white{236, 236, 232};
constexpr Colour black{20, 20, 22};
constexpr Colour barrier{176, 182, 190};
constexpr Colour dash{124, 126, 132};
constexpr Colour followed_car{255, 204, 0};
constexpr Colour own_box{150, 128, 40};
constexpr Colour learner{255, 106, 43};
constexpr Colour opponent{66, 160, 255};
constexpr Colour brake_light{255, 24, 24};
/// In the order of `Surface`.
constexpr std::array<Colour, surface_count> surfaces{
    {{72, 74, 80}, {200, 48, 44}, {178, 158, 118}, {74, 124, 66}, {188, 218, 232}}};

Colour of(Surface surface) {
  return surfaces[static_cast<std::size_t>(surface)];
}
}  // namespace paint

constexpr float barrier_width_m = 0.6F;
constexpr float line_width_m = 0.2F;
constexpr float start_line_length_m = 1;
constexpr float stripe_length_m = 4;

/// Draws shapes that are given in the world's metres.
struct Camera {
  Canvas& canvas;
  Vec2 centre_m;
  Vec2 centre_px;
  float pixels_per_m;

  void fill(Corners corners, Colour colour) const {
    for (Vec2& corner : corners) {
      const Vec2 from_centre = (corner - centre_m) * pixels_per_m;
      corner = centre_px + Vec2{from_centre.x, -from_centre.y};
    }
    canvas.fill(corners, colour);
  }

  /// A box from `low_m` to `high_m`, in axes that stand at `origin_m` and point along `forward`.
  void box(Vec2 origin_m, Vec2 forward, Vec2 low_m, Vec2 high_m, Colour colour) const {
    const auto at = [&](float x, float y) { return origin_m + forward * x + left_of(forward) * y; };
    fill({at(low_m.x, low_m.y), at(high_m.x, low_m.y), at(high_m.x, high_m.y),
          at(low_m.x, high_m.y)},
         colour);
  }
};

Vec2 place_in_plan(const Position& position_m) {
  return plan(vector_cast<float>(position_m));
}

/// Those that may be in the picture, lowest first, so that a bridge covers the road beneath it.
std::vector<std::uint32_t> segments_near(const Track& track, Vec2 centre_m, float radius_m) {
  std::vector<std::uint32_t> near;
  for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
    const TrackSegment& from = track.segment(index);
    const TrackSegment& to = track.segment(track.next(index));
    const float barrier_m = std::max(
        {from.left_barrier_m, from.right_barrier_m, to.left_barrier_m, to.right_barrier_m});
    if (length(from.centre_m - centre_m) < radius_m + barrier_m + barrier_width_m + from.length_m) {
      near.push_back(index);
    }
  }
  std::ranges::sort(near, {}, [&](std::uint32_t index) {
    return std::pair(track.segment(index).height_m, index);
  });
  return near;
}

/// One half of a segment. `sign` is 1 for the left, and -1 for the right.
void draw_half(const Camera& camera, const Track& track, std::uint32_t index, float sign) {
  const TrackSegment& segment = track.segment(index);
  const TrackNode& node = track.spec().nodes[index];
  const TrackNode& next = track.spec().nodes[track.next(index)];
  const NodeSide& from = sign > 0 ? node.left : node.right;
  const NodeSide& to = sign > 0 ? next.left : next.right;
  // Each pair is a distance from the centre line, at the segment's start and at its end.
  const auto band = [&](Vec2 inner_m, Vec2 outer_m, Colour colour) {
    const Vec2 from_side = left_of(segment.forward) * sign;
    const Vec2 to_side = left_of(segment.next_forward) * sign;
    camera.fill(
        {segment.centre_m + from_side * inner_m.x, segment.centre_m + from_side * outer_m.x,
         segment.next_centre_m + to_side * outer_m.y, segment.next_centre_m + to_side * inner_m.y},
        colour);
  };
  const auto metres = [&](std::uint16_t NodeSide::* width) {
    return Vec2{static_cast<float>(from.*width), static_cast<float>(to.*width)} * width_step_m;
  };
  const Vec2 road_m = metres(&NodeSide::road);
  const Vec2 kerb_m = road_m + metres(&NodeSide::kerb);
  const float TrackSegment::* barrier =
      sign > 0 ? &TrackSegment::left_barrier_m : &TrackSegment::right_barrier_m;
  const Vec2 barrier_m{segment.*barrier, track.segment(track.next(index)).*barrier};
  const Vec2 line_m{line_width_m, line_width_m};
  const bool is_odd_stripe = static_cast<int>(segment.station_m / stripe_length_m) % 2 == 1;
  band({}, road_m - line_m, paint::of(node.surface));
  band(road_m - line_m, road_m, paint::white);
  band(road_m, kerb_m, is_odd_stripe ? paint::white : paint::of(Surface::kerb));
  band(kerb_m, barrier_m, paint::of(run_off_at(track, index, sign > 0)));
  band(barrier_m, barrier_m + Vec2{barrier_width_m, barrier_width_m}, paint::barrier);
  // Without these, a car on a straight would seem to stand still.
  if (is_odd_stripe) {
    band({}, line_m * 0.5F, paint::dash);
  }
}

void draw_track(const Camera& camera, const Track& track) {
  const float radius_m = length(camera.centre_px) / camera.pixels_per_m;
  for (const std::uint32_t index : segments_near(track, camera.centre_m, radius_m)) {
    draw_half(camera, track, index, 1);
    draw_half(camera, track, index, -1);
  }
  const TrackSegment& line = track.segment(0);
  camera.box(line.centre_m, line.forward, {0, -line.right_road_m},
             {start_line_length_m, line.left_road_m}, paint::white);
}

/// The wall, the lines where the speed limit begins and ends, and the boxes.
void draw_pit_lane(const Camera& camera, const Track& track, std::uint32_t followed_seat) {
  constexpr float wall_step_m = 2;
  const PitLane& lane = *track.pit_lane();
  const auto patch = [&](Vec2 stations_m, Vec2 offsets_m, Colour colour) {
    const CrossSection from = section_at(track, stations_m.x);
    const CrossSection to = section_at(track, stations_m.y);
    camera.fill(
        {place_in_plan(place_on(from, offsets_m.x)), place_in_plan(place_on(from, offsets_m.y)),
         place_in_plan(place_on(to, offsets_m.y)), place_in_plan(place_on(to, offsets_m.x))},
        colour);
  };
  const auto around = [](float middle_m, float size_m) {
    return Vec2{middle_m - size_m / 2, middle_m + size_m / 2};
  };

  for (const float line_m : {lane.wall_from_m, lane.wall_to_m}) {
    patch(around(line_m, 2 * line_width_m), {lane.wall_m, lane.outer_m}, paint::white);
  }
  for (int step = 0; wall_step_m * static_cast<float>(step) < lane.wall_to_m - lane.wall_from_m;
       ++step) {
    const float from_m = lane.wall_from_m + wall_step_m * static_cast<float>(step);
    patch({from_m, min(from_m + wall_step_m, lane.wall_to_m)}, around(lane.wall_m, barrier_width_m),
          paint::barrier);
  }
  for (std::uint32_t box = 0; box < lane.box_count; ++box) {
    patch(around(lane.box_station_m(box), pit_box_length_m - 2 * line_width_m),
          around(lane.box_m, pit_box_width_m),
          box == followed_seat % lane.box_count ? paint::own_box : paint::dash);
  }
}

void draw_car(const Camera& camera, const World& world, const CarState& car, Colour colour) {
  constexpr float tyre_half_width_m = 0.2F;
  constexpr float light_length_m = 0.3F;

  const CarModel& model = world.model_of(car);
  const Vec2 centre_m = place_in_plan(car.body.position_m);
  const float yaw = yaw_rad(car.body.orientation);
  const Vec2 forward{cos(yaw), sin(yaw)};
  const Hull hull = world.hull_of(car);
  for (std::uint32_t wheel = 0; wheel < 4; ++wheel) {
    if (!car.damage.has_lost(static_cast<Part>(wheel))) {
      const Vec2 hub_m = centre_m + forward * model.suspension().contact_m.x[wheel] +
                         left_of(forward) * (model.hull().high_m.y * leftward[wheel]);
      const float aim = yaw + car.steer_rad * front_wheels[wheel];
      const Vec2 half_m{model.tyres().radius_m[wheel], tyre_half_width_m};
      camera.box(hub_m, {cos(aim), sin(aim)}, half_m * -1.0F, half_m, paint::black);
    }
  }
  const Vec2 low_m = plan(hull.low_m);
  const Vec2 high_m = plan(hull.high_m);
  camera.box(centre_m, forward, low_m, high_m, colour);
  // The windscreen shows which way it points.
  camera.box(centre_m, forward, {0.2F * high_m.x, 0.75F * low_m.y},
             {0.5F * high_m.x, 0.75F * high_m.y}, paint::black);
  if (car.is(CarFlag::braking)) {
    camera.box(centre_m, forward, low_m, {low_m.x + light_length_m, high_m.y}, paint::brake_light);
  }
}

/// The whole track, small, in the picture's top left corner.
Camera draw_map(Canvas& canvas, const Track& track, const TopView& view) {
  const float size_px = static_cast<float>(std::min(view.width, view.height)) / 4;
  Vec2 low_m = track.segment(0).centre_m;
  Vec2 high_m = low_m;
  for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
    const Vec2 at_m = track.segment(index).centre_m;
    low_m = {min(low_m.x, at_m.x), min(low_m.y, at_m.y)};
    high_m = {max(high_m.x, at_m.x), max(high_m.y, at_m.y)};
  }
  const float pixels_per_m = 0.85F * size_px / max(high_m.x - low_m.x, high_m.y - low_m.y);
  const Camera map{canvas, (low_m + high_m) * 0.5F, {size_px / 2, size_px / 2}, pixels_per_m};
  canvas.fill({{{0, 0}, {size_px, 0}, {size_px, size_px}, {0, size_px}}}, paint::black);
  const float half_m = 0.5F / pixels_per_m;
  for (std::uint32_t index = 0; index < track.segment_count(); ++index) {
    const TrackSegment& segment = track.segment(index);
    map.box(segment.centre_m, segment.forward, {0, -half_m}, {segment.length_m, half_m},
            paint::barrier);
  }
  return map;
}

}  // namespace

void draw_top_view(const LocalWorld& local, const TopView& view, std::uint8_t* pixels) {
  const World& world = local.world();
  const Vec2 size_px{static_cast<float>(view.width), static_cast<float>(view.height)};
  Canvas canvas(view.width, view.height, paint::landscape);
  const auto for_each_car = [&](auto draw) {
    // The one that is followed comes last, on top.
    for (std::uint32_t later = 1; later <= world.state.cars.size(); ++later) {
      const std::uint32_t seat = (view.learner + later) % local.scene().seats();
      const Colour others = seat < local.scene().learners ? paint::learner : paint::opponent;
      if (const CarState& car = world.state.cars[seat]; car.is(CarFlag::present)) {
        draw(car, seat == view.learner ? paint::followed_car : others);
      }
    }
  };

  const Camera camera{canvas, place_in_plan(local.place_of(view.learner)), size_px * 0.5F,
                      size_px.x / view.span_m};
  draw_track(camera, world.track());
  if (world.track().pit_lane()) {
    draw_pit_lane(camera, world.track(), view.learner);
  }
  for_each_car([&](const CarState& car, Colour colour) { draw_car(camera, world, car, colour); });

  const Camera map = draw_map(canvas, world.track(), view);
  const Vec2 dot_m = Vec2{1, 1} * (length(map.centre_px) / 32 / map.pixels_per_m);
  for_each_car([&](const CarState& car, Colour colour) {
    map.box(place_in_plan(car.body.position_m), {1, 0}, dot_m * -1.0F, dot_m, colour);
  });
  canvas.write(pixels);
}

}  // namespace chicane
