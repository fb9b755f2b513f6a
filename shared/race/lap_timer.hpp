// Lap and sector times for one car, worked out by watching it.
//
// A lap runs from one forward crossing of the start line to the next. Backing over the line gives
// the lap up, so the only way to end one is to drive all of it. The timer follows the car's place
// on the ribbon, so a road that passes near the line, or over it, trips nothing.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "shared/physics/track/track.hpp"
#include "shared/physics/vehicle/car_state.hpp"
#include "shared/physics/world/frame.hpp"

namespace chicane {

/// Times are whole microseconds, so that they add and compare exactly.
using Microseconds = std::int64_t;

constexpr double to_seconds(Microseconds time_us) {
  return static_cast<double>(time_us) / 1e6;
}

/// The world's clock at a tick, or at `share` of the way from it to the next.
constexpr Microseconds time_at(Tick tick, double share = 0) {
  constexpr Microseconds three_ticks_us = 3'000'000 / ticks_per_second;
  const auto part = static_cast<Microseconds>(share * three_ticks_us);
  return (static_cast<Microseconds>(tick) * three_ticks_us + part) / 3;
}

inline constexpr std::uint32_t sector_count = 3;

struct Lap {
  std::uint32_t number = 0;   // From 1.
  Microseconds start_us = 0;  // On the world's clock.
  Microseconds time_us = 0;
  std::array<Microseconds, sector_count> sector_us{};  // They add up to `time_us`.
  /// The car always had a wheel on the road or a kerb, and was not reset.
  bool valid = false;

  Microseconds end_us() const { return start_us + time_us; }
  bool operator==(const Lap&) const = default;
};

struct LapUnderWay {
  Microseconds start_us = 0;
  std::uint32_t sector = 0;                            // That the car is in, from 0.
  std::array<Microseconds, sector_count> sector_us{};  // Of those before it; 0 for the rest.
  bool valid = false;                                  // So far.

  bool operator==(const LapUnderWay&) const = default;
};

class LapTimer {
 public:
  /// Starts to watch a car that has just been put on the track.
  LapTimer(const Track& track, const CarState& car);

  /// Call after every step, with the world's new tick. True if that step ended `last_lap()`.
  bool observe(const Track& track, const CarState& car, Tick tick) {
    const bool same_sector =
        car.place.segment >= gates_[sector_] && car.place.segment < gates_[sector_ + 1];
    valid_ = valid_ && !car.is(CarFlag::off_track);
    const bool ended = !same_sector && pass_gate(track, car, tick);
    last_place_m_ = plan(car.body.position_m);
    return ended;
  }

  /// Spoils the lap that is under way. Call it for a reset.
  void invalidate() { valid_ = false; }

  std::uint32_t laps() const { return last_lap_ ? last_lap_->number : 0; }
  const std::optional<Lap>& last_lap() const { return last_lap_; }
  /// Of the valid laps.
  std::optional<Microseconds> best_lap_us() const {
    return best_lap_ ? std::optional(best_lap_->time_us) : std::nullopt;
  }

  /// When the lap that is under way began, if one is.
  std::optional<Microseconds> lap_start_us() const;
  std::optional<LapUnderWay> current_lap() const;

  /// Whole laps and the present one, along the centre line. It is negative on the grid.
  double distance_m(const Track& track, const CarState& car) const;

 private:
  friend class RulesCodec;

  std::uint32_t sector_of(const CarState& car) const;
  bool pass_gate(const Track& track, const CarState& car, Tick tick);
  void end_lap(Microseconds now_us);

  /// The first segment of each sector, and the end of the last.
  std::array<std::uint32_t, sector_count + 1> gates_{};
  std::uint32_t sector_ = 0;
  bool under_way_ = false;
  bool valid_ = false;
  Vector2<double> last_place_m_{};
  std::array<Microseconds, sector_count> entered_us_{};
  std::optional<Lap> last_lap_;
  std::optional<Lap> best_lap_;
};

/// Whether the car both faces and moves against the direction of racing.
bool is_going_wrong_way(const Track& track, const CarState& car);

}  // namespace chicane
