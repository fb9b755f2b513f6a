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
std::array<Vector2<Real>, 2> gather_stretches(const EdgeWalks& edges, const std::uint32_t* ends) {
  const auto every_fourth = [&](std::size_t first) {
    Pack<const Vec2> pack;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < pack.size(); ++i) {
      pack[i] = edges.points_m + ends[first + 4 * i] - 1;
    }
    return gather(pack, [](const Vec2& from_m) {
      Quad both_m;
      std::memcpy(&both_m, &from_m, sizeof both_m);
      return both_m;
    });
  };
  const auto [from_x, from_y, to_x, to_y] =
      transpose(every_fourth(0), every_fourth(1), every_fourth(2), every_fourth(3));
  return {{{from_x, from_y}, {to_x, to_y}}};
}

/// To the stretch of edge between two points that lie on either side of the ray.
Real distance_to_edge_m(Vector2<Real> ray, Vector2<Real> from_m, Vector2<Real> to_m) {
  const Real before_m = cross(ray, from_m);
  const Real share = saturate(before_m / (before_m - cross(ray, to_m)));
  return clamp(dot(ray, lerp(from_m, to_m, share)), 0.0F, sensor_range_m);
}

/// One car's rays, on their way through the steps below. `aim` sets what the others read.
class Casting {
 public:
  void aim(const RayFan& fan, const RayCast& cast) {
    cast_ = &cast;
    count_ = fan.count;
    backwards_ = 0;
    unended_ = 0;
    const Vector2<Real> nose = in_all_lanes(car().nose);
    for (std::size_t i = 0; i < count_; i += lane_count) {
      const Vector2<Real> aimed = load_points(fan.ahead[i], fan.left[i]);
      const Vector2<Real> rays = nose * aimed.x + left_of(nose) * aimed.y;
      store_lanes(rays.x, ray_x_[i]);
      store_lanes(rays.y, ray_y_[i]);
      const Real along = dot(rays, in_all_lanes(car().road_forward));
      store_lanes(along, along_[i]);
      std::memset(&near_left_[i], 0, sizeof(Real));
      std::memset(&near_right_[i], 0, sizeof(Real));
      backwards_ |= lane_bits(along < 0.0F) << i;
    }
  }

  void look_near() {
    const auto test = [&](const CrossSections<near_points>& near, std::size_t i) {
      const Crossings crossings = near.crossed_by(ray(i));
      near_left_[i] = crossings.left;
      near_right_[i] = crossings.right;
    };
    // Few rays point backwards, so it is quicker to test them twice than to choose for each.
    const CrossSections<near_points> ahead(edges(), edges().forwards.passed, car().position_m);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count_; ++i) {
      test(ahead, i);
    }
    const CrossSections<near_points> behind(edges(), edges().backwards.passed, car().position_m);
    for_each_bit(backwards_, [&](std::size_t i) { test(behind, i); });
  }

  void note_near_ends() {
    for (std::size_t i = 0; i < count_; i += lane_count) {
      note_ends(i);
      unended_ |= lane_bits(load_lanes(start_offset_m_[i]) > no_offset_m) << i;
    }
    unended_ &= static_cast<Bits>((std::uint64_t{1} << count_) - 1);
  }

  void look_far() {
    for_each_bit(unended_, [&](std::size_t i) {
      const EdgeWalk& walk = (backwards_ >> i & 1U) != 0 ? edges().backwards : edges().forwards;
      if (const std::uint32_t end = walk_on(edges(), walk, car().position_m, ray(i))) {
        ends_[i] = end;
        unended_ &= ~(1U << i);
      }
    });
  }

  void write_distances() const {
    const Vector2<Real> car_m = in_all_lanes(car().position_m);
    const Vector2<Real> across = in_all_lanes(left_of(car().road_forward));
    ForEachRay& found_m = *cast_->distances_m;
    found_m = {};
    for (std::size_t i = 0; i < count_; i += lane_count) {
      const auto [from_m, to_m] = gather_stretches(edges(), &ends_[i]);
      const Real offset_m = load_lanes(start_offset_m_[i]);
      const Vector2<Real> start_m =
          select(offset_m < no_offset_m, across * offset_m, from_m - car_m);
      const Vector2<Real> rays = load_points(ray_x_[i], ray_y_[i]);
      store_lanes(distance_to_edge_m(rays, start_m, to_m - car_m), found_m[i]);
    }
    for_each_bit(unended_, [&](std::size_t i) { found_m[i] = sensor_range_m; });
  }

 private:
  // In place of an offset: the ray ends further on, or has not ended yet.
  static constexpr float no_offset_m = 1e9F;
  static constexpr float no_end_m = 2e9F;

  const Bearings& car() const { return *cast_->car; }
  const EdgeWalks& edges() const { return cast_->edges; }
  Vec2 ray(std::size_t i) const { return {ray_x_[i], ray_y_[i]}; }

  /// For one vector of rays. The compiler turns this loop into vector code.
  void note_ends(std::size_t first) {
    const std::uint32_t forwards = edges().forwards.passed;
    const std::uint32_t backwards = edges().backwards.passed;
    const std::uint32_t to_right = edges().to_right;
    const float left_m = car().left_edge_m;
    const float right_m = -car().right_edge_m;
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      const std::size_t i = first + lane;
      const FirstCrossing crossing(near_left_[i], near_right_[i]);
      const bool is_backwards = along_[i] < 0;
      const std::uint32_t end = crossing.point_after(is_backwards ? backwards : forwards, to_right);
      const float forwards_m = crossing.left_bit != 0 ? left_m : right_m;
      const float backwards_m = crossing.left_bit != 0 ? right_m : left_m;
      const float offset_m = is_backwards ? backwards_m : forwards_m;
      const float further_m = crossing.bit != 0 ? no_offset_m : no_end_m;
      ends_[i] = crossing.bit != 0 ? end : 1;  // Any point that can be read will do.
      start_offset_m_[i] = crossing.bit == 1 ? offset_m : further_m;
    }
  }

  const RayCast* cast_;
  std::size_t count_;
  ForEachRay ray_x_;
  ForEachRay ray_y_;
  ForEachRay along_;  // Negative for a ray that points back down the road.
  Bits backwards_;
  Bits unended_;
  std::array<Bits, max_range_finders> near_left_;
  std::array<Bits, max_range_finders> near_right_;
  std::array<std::uint32_t, max_range_finders> ends_;  // The first point on each ray's wrong side.
  /// A ray that ends before the first node is measured from the edge beside the car, at this offset
  /// from it, so that it agrees with the car's place on the road.
  ForEachRay start_offset_m_;
};

}  // namespace

CHICANE_FLATTEN void cast_rays(const RayFan& fan, std::span<const RayCast> casts) {
  std::array<Casting, max_sensing_cars> room;
  const std::span castings(room.data(), casts.size());
  for (std::size_t i = 0; i < casts.size(); ++i) {
    castings[i].aim(fan, casts[i]);
  }
  for (Casting& casting : castings) {
    casting.look_near();
  }
  for (Casting& casting : castings) {
    casting.note_near_ends();
  }
  for (Casting& casting : castings) {
    casting.look_far();
  }
  for (const Casting& casting : castings) {
    casting.write_distances();
  }
}

}  // namespace CHICANE_ISA
}  // namespace chicane
