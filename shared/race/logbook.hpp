// Writes down what happens in a session, for its results. Like the rules it only watches, so a
// replay gives the same log again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "shared/race/session_log.hpp"

namespace chicane {

class Logbook {
 public:
  /// For a world at tick 0.
  explicit Logbook(const Scene& scene);

  /// Before the first step of an episode, whose cars are there without a join.
  void note_starters(const World& world);

  /// Call after every step and `Race::observe`, with the penalties that the step brought. Only a
  /// list that grows allocates.
  void observe(const World& world, const Race& race, const Frame& frame,
               std::span<const EntryPenalty> penalties);

  const SessionLog& log() const { return log_; }

  /// All that must be saved of it between two steps.
  auto fields() {
    return std::tie(log_, now_us_, joins_, closed_, seen_, latest_contacts_, safety_car_);
  }

 private:
  /// A car's pass through the pit lane, so far.
  struct PitPass {
    LoggedStop stop;
    // How many of each the car had made and served when it was last logged.
    std::uint32_t stops = 0;
    std::uint32_t drive_throughs = 0;
    Tick box_ticks = 0;
    float fuel_kg = 0;               // Before the service.
    std::optional<std::size_t> row;  // Among the stops, once it has been served.

    auto fields() { return std::tie(stop, stops, drive_throughs, box_ticks, fuel_kg, row); }
  };

  /// What was last seen of a seat's car, which a reset or a leave has moved since.
  struct LastSeen {
    std::optional<std::uint32_t> entry;
    TrackPoint place;
    Vec2 velocity_mps{};
    std::optional<std::size_t> wrong_way;  // Its latest such incident.
    bool has_stint = false;
    std::optional<PitPass> pass;

    auto fields() { return std::tie(entry, place, velocity_mps, wrong_way, has_stint, pass); }
  };

  Occasion occasion(const Race& race, std::uint32_t entry) const;
  void note_event(const World& world, const Race& race, const Event& event);
  void note_contacts(const World& world, const Race& race, std::uint32_t seat);
  void note_touch(const Race& race, std::uint32_t seat, std::uint32_t other, float closing_mps);
  void note_wrong_way(const Race& race, LastSeen& seen);

  // These are in logbook_endurance.cpp.
  void note_endurance(const World& world, const Race& race, const Frame& frame);
  void begin_stint(const World& world, const Standing& entry, std::uint32_t first_lap);
  void note_pass(const World& world, const Race& race, std::uint32_t seat);
  void note_safety_car(const Race& race, const Frame& frame);
  void note_weather(const World& world, const Race& race);

  template <class T>
  bool add(std::vector<T>& list, const T& item, std::size_t limit = max_logged_incidents) {
    if (list.size() == limit) {
      log_.truncated = true;
      return false;
    }
    list.push_back(item);
    return true;
  }

  SessionLog log_;
  Microseconds now_us_ = 0;
  std::uint32_t joins_ = 0;
  bool closed_ = false;
  std::vector<LastSeen> seen_;  // For each seat.
  /// The latest contact of each pair of seats. A seat paired with itself stands for a barrier.
  std::vector<std::optional<std::uint32_t>> latest_contacts_;
  std::optional<std::size_t> safety_car_;  // The period that is running.
};

}  // namespace chicane
