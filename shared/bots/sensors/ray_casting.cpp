// A wrongly guessed branch costs as much as several tests of a ray. So every ray first gets the
// same few, with no branch, and only those that are left walk on. Then they end a vector at a time.
#include "shared/bots/sensors/ray_casting.hpp"

#include "shared/bots/sensors/edge_crossings.hpp"

namespace chicane {
inline namespace CHICANE_ISA {
namespace {

/// Calls `use` with the index of each bit that is set.
template <class Use>
void for_each_bit(Bits bits, Use use) {
  for (; bits != 0; bits &= bits - 1) {
    use(static_cast<std::size_t>(__builtin_ctz(bits)));
  }
}

/// Each ray leaves the road between one of these points and the point before it.
std::array<Vector2<Real>, 2> gather_stretches(const EdgeWalks& edges, const std::size_t* points) {
  const auto every_fourth = [&](std::size_t first) {
    Pack<const std::size_t> pack;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < pack.size(); ++i) {
      pack[i] = &points[first + 4 * i];
    }
    return gather(pack, [&](std::size_t to) {
      return Quad{edges.x_m[to - 1], edges.x_m[to], edges.y_m[to - 1], edges.y_m[to]};
    });
  };
  const auto [from_x, to_x, from_y, to_y] =
      transpose(every_fourth(0), every_fourth(1), every_fourth(2), every_fourth(3));
  return {{{from_x, from_y}, {to_x, to_y}}};
}

/// To the stretch of edge between two points that lie on either side of the ray.
Real distance_to_edge_m(Vector2<Real> ray, Vector2<Real> from_m, Vector2<Real> to_m) {
  const Real before_m = cross(ray, from_m);
  const Real share = saturate(before_m / (before_m - cross(ray, to_m)));
  return clamp(dot(ray, lerp(from_m, to_m, share)), 0.0F, sensor_range_m);
}

class Casting {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only the rays in use are read.
  Casting(const RayFan& fan, const EdgeWalks& edges, const Bearings& car)
      : edges_(edges), car_(car), count_(fan.count) {
    const Vector2<Real> nose = in_all_lanes(car.nose);
    for (std::size_t i = 0; i < count_; i += lane_count) {
      const Vector2<Real> aimed = load_points(fan.ahead[i], fan.left[i]);
      const Vector2<Real> rays = nose * aimed.x + left_of(nose) * aimed.y;
      store_lanes(rays.x, ray_x_[i]);
      store_lanes(rays.y, ray_y_[i]);
      store_lanes(no_offset_m, start_offset_m_[i]);
      backwards_ |= lane_bits(dot(rays, in_all_lanes(car.road_forward)) < 0.0F) << i;
    }
    ends_.fill(1);
  }

  void look_near() {
    const auto every = static_cast<Bits>((std::uint64_t{1} << count_) - 1);
    look_near(every & ~backwards_, edges_.forwards, car_.left_edge_m, -car_.right_edge_m);
    look_near(backwards_, edges_.backwards, -car_.right_edge_m, car_.left_edge_m);
  }

  void look_far() {
    for_each_bit(unended_, [&](std::size_t i) {
      const EdgeWalk& walk = (backwards_ >> i & 1U) != 0 ? edges_.backwards : edges_.forwards;
      if (const std::size_t end = walk_on(edges_, walk, car_.position_m, ray(i))) {
        ends_[i] = end;
        unended_ &= ~(1U << i);
      }
    });
  }

  ForEachRay distances_m() const {
    const Vector2<Real> car_m = in_all_lanes(car_.position_m);
    const Vector2<Real> across = in_all_lanes(left_of(car_.road_forward));
    ForEachRay found_m{};
    for (std::size_t i = 0; i < count_; i += lane_count) {
      const auto [from_m, to_m] = gather_stretches(edges_, &ends_[i]);
      const Real offset_m = load_lanes(start_offset_m_[i]);
      const Vector2<Real> start_m =
          select(offset_m < no_offset_m, across * offset_m, from_m - car_m);
      const Vector2<Real> rays = load_points(ray_x_[i], ray_y_[i]);
      store_lanes(distance_to_edge_m(rays, start_m, to_m - car_m), found_m[i]);
    }
    for_each_bit(unended_, [&](std::size_t i) { found_m[i] = sensor_range_m; });
    return found_m;
  }

 private:
  static constexpr float no_offset_m = 1e9F;

  Vec2 ray(std::size_t i) const { return {ray_x_[i], ray_y_[i]}; }

  /// The offsets are from the car to the edges on the walker's left and right.
  void look_near(Bits rays, const EdgeWalk& walk, float left_m, float right_m) {
    const CrossSections<near_points> near(edges_, walk.passed, car_.position_m);
    const std::array offsets_m{no_offset_m, right_m, left_m};
    for_each_bit(rays, [&](std::size_t i) {
      const Crossings crossings = near.crossed_by(ray(i));
      ends_[i] = crossings.first_after(walk.passed, edges_);
      start_offset_m_[i] = offsets_m[(crossings.either & 1U) + (crossings.left & 1U)];
      unended_ |= Bits{crossings.either == 0} << i;
    });
  }

  const EdgeWalks& edges_;
  const Bearings& car_;
  std::size_t count_;
  ForEachRay ray_x_;
  ForEachRay ray_y_;
  Bits backwards_ = 0;
  Bits unended_ = 0;
  std::array<std::size_t, max_range_finders> ends_;  // The first point on each ray's wrong side.
  /// A ray that ends before the first node is measured from the edge beside the car, at this offset
  /// from it, so that it agrees with the car's place on the road.
  ForEachRay start_offset_m_;
};

}  // namespace

CHICANE_FLATTEN ForEachRay cast_rays(const RayFan& fan, const EdgeWalks& edges,
                                     const Bearings& car) {
  Casting casting(fan, edges, car);
  casting.look_near();
  casting.look_far();
  return casting.distances_m();
}

}  // namespace CHICANE_ISA
}  // namespace chicane
