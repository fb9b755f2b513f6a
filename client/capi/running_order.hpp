// How far each car of a local world has come, and the order that this gives without a race's rules.
#pragma once

#include <bitset>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "shared/race/heat.hpp"

namespace chicane {

class RunningOrder {
 public:
  /// The world is at the episode's start.
  void restart(const World& world, const Episode& episode) {
    runners_.clear();
    for (std::size_t seat = 0; seat < episode.cars.size(); ++seat) {
      const float placed_m = episode.cars[seat].placement.station_m;
      const float station_m = world.state.cars[seat].place.station_m;
      const double beyond_m = std::remainder(station_m - placed_m, world.track().length_m());
      runners_.push_back({placed_m + beyond_m - station_m, station_m});
    }
  }

  /// Call before any car can have gone half a lap.
  void observe(const World& world) {
    for (std::size_t seat = 0; seat < runners_.size(); ++seat) {
      Runner& runner = runners_[seat];
      if (const CarState& car = world.state.cars[seat]; car.is(CarFlag::present)) {
        const float gap_m = car.place.station_m - runner.station_m;
        if (abs(gap_m) > world.track().length_m() / 2) {
          runner.line_m -= flip_sign(world.track().length_m(), gap_m);
        }
        runner.station_m = car.place.station_m;
      }
    }
  }

  /// For a car that has finished and will go no further: from now on, nobody passes it.
  void keep_place(std::uint32_t seat) {
    std::bitset<max_seats> ahead;
    for (std::uint32_t other = 0; other < runners_.size(); ++other) {
      ahead[other] = is_ahead(other, seat);
    }
    runners_[seat].beaten_by = ahead;
  }

  /// Unlike a lap timer's distance, this never jumps, even for a car that laps backwards.
  double distance_m(std::uint32_t seat) const {
    return runners_[seat].line_m + runners_[seat].station_m;
  }

  std::uint32_t position(std::uint32_t seat) const {
    std::uint32_t position = 1;
    for (std::uint32_t other = 0; other < runners_.size(); ++other) {
      position += other != seat && is_ahead(other, seat) ? 1 : 0;
    }
    return position;
  }

 private:
  struct Runner {
    double line_m = 0;  // Its distance at the start line behind it.
    float station_m = 0;
    std::optional<std::bitset<max_seats>> beaten_by;  // Once it keeps its place.
  };

  bool is_ahead(std::uint32_t other, std::uint32_t seat) const {
    if (runners_[seat].beaten_by) {
      return (*runners_[seat].beaten_by)[other];
    }
    if (runners_[other].beaten_by) {
      return !(*runners_[other].beaten_by)[seat];
    }
    return distance_m(other) > distance_m(seat);
  }

  std::vector<Runner> runners_;  // For each seat.
};

}  // namespace chicane
