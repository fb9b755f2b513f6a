// Adds up what a racing reward charges a car for: its contacts, and its time off the track.
// It also counts its pit stops, for a world without the race rules.
#pragma once

#include <cstdint>
#include <utility>

#include "client/capi/chicane.h"
#include "shared/bots/sensors/pit_way.hpp"
#include "shared/race/logbook.hpp"

namespace chicane {

class ConductWatch {
 public:
  /// Call after every step.
  void observe(const World& world, const CarState& car) {
    if (car.is(CarFlag::hit_car) || car.is(CarFlag::hit_barrier) || car.is(CarFlag::off_track))
        [[unlikely]] {
      note_trouble(world, car);
    }
    if (world.state.stores_conditions()) {
      const PitPhase phase = world.condition_of(car).pit_phase;
      stops_ +=
          std::exchange(pit_phase_, phase) == PitPhase::in_box && phase == PitPhase::served ? 1 : 0;
    }
  }

  std::uint32_t stops() const { return stops_; }

  /// With only the fields that this knows.
  chicane_report report() const {
    return {.contact_s = static_cast<double>(contact_ticks_) / ticks_per_second,
            .off_track_s = static_cast<double>(off_track_ticks_) / ticks_per_second,
            .car_contacts = with_cars_.count,
            .wall_contacts = with_walls_.count};
  }

 private:
  /// As in a session's results, touches that follow closely are one contact.
  struct Contacts {
    std::uint32_t count = 0;
    Tick last_touch = 0;

    void touch(Tick tick) {
      count += count == 0 || time_at(tick - last_touch) > incident_gap_us ? 1 : 0;
      last_touch = tick;
    }
  };

  void note_trouble(const World& world, const CarState& car) {
    if (car.is(CarFlag::hit_car)) {
      with_cars_.touch(world.state.tick);
    }
    if (car.is(CarFlag::hit_barrier)) {
      with_walls_.touch(world.state.tick);
    }
    contact_ticks_ += car.is(CarFlag::hit_car) || car.is(CarFlag::hit_barrier) ? 1 : 0;
    off_track_ticks_ += car.is(CarFlag::off_track) && !is_at_pits(world.track(), car.place) ? 1 : 0;
  }

  Contacts with_cars_;
  Contacts with_walls_;
  Tick contact_ticks_ = 0;
  Tick off_track_ticks_ = 0;
  std::uint32_t stops_ = 0;
  PitPhase pit_phase_ = PitPhase::on_track;
};

}  // namespace chicane
