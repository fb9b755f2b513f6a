// Adds up what a racing reward charges a car for: its contacts, and its time off the track.
#pragma once

#include <cstdint>

#include "client/capi/chicane.h"
#include "shared/race/logbook.hpp"

namespace chicane {

class ConductWatch {
 public:
  /// Call after every step, with the world's new tick.
  void observe(const CarState& car, Tick tick) {
    if (car.is(CarFlag::hit_car)) {
      with_cars_.touch(tick);
    }
    if (car.is(CarFlag::hit_barrier)) {
      with_walls_.touch(tick);
    }
    contact_ticks_ += car.is(CarFlag::hit_car) || car.is(CarFlag::hit_barrier) ? 1 : 0;
    off_track_ticks_ += car.is(CarFlag::off_track) ? 1 : 0;
  }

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

  Contacts with_cars_;
  Contacts with_walls_;
  Tick contact_ticks_ = 0;
  Tick off_track_ticks_ = 0;
};

}  // namespace chicane
