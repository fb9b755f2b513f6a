// Built-in drivers in a world of their own, as a server would run them.
#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "shared/bots/driver/driver.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/world/spawn.hpp"
#include "shared/race/lap_timer.hpp"
#include "tests/support/must.hpp"
#include "tests/support/track_from_text.hpp"

namespace chicane::test {

inline constexpr Tick longest_delay = 12;

/// From TUMRT/online_3D_racing_line_planning, in seconds.
inline constexpr std::array<std::pair<std::string_view, double>, 2> av21_optima{
    {{"tracks/mount_panorama_bounds_3d.csv", 125.65},
     {"tracks/LVMS_2d_centerline_banking.csv", 27.12}}};

inline std::shared_ptr<const Track> track_named(const std::string& name) {
  std::vector<std::string> warnings;
  return must(load_track(name, {}, warnings));
}

inline std::shared_ptr<const CarModel> car_named(const std::string& name) {
  std::vector<std::string> warnings;
  return must(load_car(name, warnings));
}

inline std::vector<std::shared_ptr<const CarModel>> every_builtin_car() {
  std::vector<std::shared_ptr<const CarModel>> cars;
  for (const std::string& name : builtin_car_names()) {
    cars.push_back(car_named(name));
  }
  return cars;
}

/// A track, a car and their plan.
struct Venue {
  Venue(std::shared_ptr<const Track> loaded, const std::string& car_name)
      : track(std::move(loaded)), car(car_named(car_name)), plan(plan_driving(*track, *car)) {}

  Venue(const std::string& track_name, const std::string& car_name)
      : Venue(track_named(track_name), car_name) {}

  Venue for_aces() const {
    Venue venue = *this;
    venue.plan = plan_driving(*track, *car, Skill::ace);
    return venue;
  }

  std::shared_ptr<const Track> track;
  std::shared_ptr<const CarModel> car;
  std::shared_ptr<const DrivingPlan> plan;
};

class Session {
 public:
  struct Entrant {
    std::uint32_t seat;
    Driver driver;
    LapTimer timer;
    std::uint32_t contact_ticks = 0;  // With a barrier or a car.
    std::uint32_t off_track_ticks = 0;
    std::uint32_t reset_ticks = 0;  // Asked for. None is granted.
  };

  Session(Venue venue, const WorldSettings& settings, Tick delay_ticks = 0)
      : venue_(std::move(venue)),
        world_(must(make_world({venue_.track, {venue_.car}, settings}))),
        frame_(empty_frame(world_)),
        in_flight_(delay_ticks + 1, frame_) {}

  /// Puts a car in the next seat, with nobody in it.
  std::uint32_t park(const Placement& placement, const CarCondition& condition = {}) {
    spawn(world_, taken_seats_, 0, placement, condition);
    return taken_seats_++;
  }

  void enter(const Placement& placement, std::uint64_t seed, Skill skill = Skill::pro,
             const CarCondition& condition = {}) {
    const std::uint32_t seat = park(placement, condition);
    entrants_.push_back(
        {seat, Driver(venue_.plan, seat, seed, skill), LapTimer(world_.track(), car(seat))});
  }

  void tick() {
    if (world_.state.tick % ticks_per_decision == 0) {
      for (Entrant& entrant : entrants_) {
        frame_.inputs[entrant.seat] = entrant.driver.drive(world_);
      }
    }
    in_flight_[world_.state.tick % in_flight_.size()] = frame_;
    step(world_, in_flight_[(world_.state.tick + 1) % in_flight_.size()]);
    for (Entrant& entrant : entrants_) {
      const CarState& state = car(entrant.seat);
      entrant.timer.observe(world_.track(), state, world_.state.tick);
      entrant.contact_ticks += state.is(CarFlag::hit_barrier) || state.is(CarFlag::hit_car) ? 1 : 0;
      entrant.off_track_ticks += state.is(CarFlag::off_track) ? 1 : 0;
      entrant.reset_ticks += input(entrant.seat).holds(Button::reset) ? 1 : 0;
    }
  }

  void run_for(Tick seconds) {
    for (Tick i = 0; i < seconds * ticks_per_second; ++i) {
      tick();
    }
  }

  /// False if the time ran out before everybody had done the laps.
  bool run_laps(std::uint32_t laps, Tick most_seconds) {
    for (const Entrant& entrant : entrants_) {
      while (entrant.timer.laps() < laps) {
        if (world_.state.tick >= most_seconds * ticks_per_second) {
          return false;
        }
        run_for(1);
      }
    }
    return true;
  }

  /// A seat's input as it was last decided. Set it to drive a parked car.
  Input& input(std::uint32_t seat) { return frame_.inputs[seat]; }
  World& world() { return world_; }
  CarState& car(std::uint32_t seat) { return world_.state.cars[seat]; }
  float gap_m(std::uint32_t from_seat, std::uint32_t to_seat) {
    return station_gap_m(world_.track(), car(from_seat).place.station_m,
                         car(to_seat).place.station_m);
  }
  const std::vector<Entrant>& entrants() const { return entrants_; }

 private:
  Venue venue_;
  World world_;
  Frame frame_;
  std::vector<Frame> in_flight_;  // A ring.
  std::vector<Entrant> entrants_;
  std::uint32_t taken_seats_ = 0;
};

/// Drives a flying lap that must be clean, and returns its time.
inline double flying_lap_s(const Venue& venue, Tick delay_ticks, const WorldSettings& settings = {},
                           Skill skill = Skill::pro, const CarCondition& condition = {}) {
  Session session(venue, settings, delay_ticks);
  session.enter(time_trial_placement(*venue.track, 0), 1, skill, condition);
  REQUIRE(session.run_laps(1, 400));
  const Session::Entrant& entrant = session.entrants()[0];
  CHECK(entrant.timer.last_lap()->valid);
  CHECK(entrant.contact_ticks == 0);
  CHECK(entrant.reset_ticks == 0);
  return to_seconds(entrant.timer.last_lap()->time_us);
}

/// Two straights and two left turns. The first straight starts at the line.
inline Venue stadium(double width_m, int straight_m = 1000) {
  std::string text = "x_m,y_m,w_tr_right_m,w_tr_left_m\n";
  const int end_m = straight_m / 2;
  for (const int side : {1, -1}) {
    const auto add = [&](double x_m, double y_m) {
      text += fmt::format("{},{},{},{}\n", side * x_m, side * y_m, width_m / 2, width_m / 2);
    };
    for (int x_m = -end_m; x_m < end_m; x_m += 10) {
      add(x_m, -80);
    }
    for (int i = 0; i < 24; ++i) {
      add(end_m + 80 * std::sin(i * M_PI / 24), -80 * std::cos(i * M_PI / 24));
    }
  }
  return {must(track_from_text(text, "stadium.csv")), "gt"};
}

}  // namespace chicane::test
