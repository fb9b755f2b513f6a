#include "client/capi/top_view.hpp"

#include <algorithm>

#include "client/capi/track_drawing.hpp"

namespace chicane {
namespace {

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
