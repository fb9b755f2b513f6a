// Writes down what happens in a session, for its results. Like the rules it only watches, so a
// replay gives the same log again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <vector>

#include "shared/race/race.hpp"

namespace chicane {

// The lists hold at most 16 MB between them. A day's race of 64 cars has fewer laps.
inline constexpr std::size_t max_logged_laps = 200'000;
inline constexpr std::size_t max_logged_incidents = 20'000;  // In each of the other lists.

/// Touches, or moments of going the wrong way, are one incident unless further apart than this.
inline constexpr Microseconds incident_gap_us = 1'000'000;

/// Who, when and where.
struct Occasion {
  std::uint32_t entry = 0;
  std::uint32_t lap = 0;     // That the car was on, from 1.
  Microseconds time_us = 0;  // On the world's clock.
  float station_m = 0;
  float offset_m = 0;

  bool operator==(const Occasion&) const = default;
};

struct LoggedContact {
  Occasion at;
  std::optional<std::uint32_t> other;  // The other car's entry; none for a barrier.
  Microseconds duration_us = 0;
  float closing_mps = 0;  // Of the hardest touch.

  bool operator==(const LoggedContact&) const = default;
};

struct LoggedPenalty {
  Occasion at;
  PenaltyCause cause = PenaltyCause::shortcut;
  Microseconds penalty_us = 0;

  bool operator==(const LoggedPenalty&) const = default;
};

enum class IncidentKind : std::uint8_t { reset, wrong_way, retirement };

std::string_view name_of(IncidentKind kind);

struct LoggedIncident {
  Occasion at;
  IncidentKind kind = IncidentKind::reset;
  Microseconds duration_us = 0;  // Of going the wrong way.

  bool operator==(const LoggedIncident&) const = default;
};

/// Each list is in order of time.
struct SessionLog {
  std::vector<EntryLap> laps;
  std::vector<LoggedContact> contacts;
  std::vector<LoggedPenalty> penalties;
  std::vector<LoggedIncident> incidents;
  /// A list was full, and has missed what came later.
  bool truncated = false;
};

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
  auto fields() { return std::tie(log_, now_us_, joins_, closed_, seen_, latest_contacts_); }

 private:
  /// What was last seen of a seat's car, which a reset or a leave has moved since.
  struct LastSeen {
    std::optional<std::uint32_t> entry;
    TrackPoint place;
    Vec2 velocity_mps{};
    std::optional<std::size_t> wrong_way;  // Its latest such incident.

    auto fields() { return std::tie(entry, place, velocity_mps, wrong_way); }
  };

  Occasion occasion(const Race& race, std::uint32_t entry) const;
  void note_event(const World& world, const Race& race, const Event& event);
  void note_contacts(const World& world, const Race& race, std::uint32_t seat);
  void note_touch(const Race& race, std::uint32_t seat, std::uint32_t other, float closing_mps);
  void note_wrong_way(const Race& race, LastSeen& seen);
  template <class T>
  bool add(std::vector<T>& list, const T& item, std::size_t limit = max_logged_incidents);

  SessionLog log_;
  Microseconds now_us_ = 0;
  std::uint32_t joins_ = 0;
  bool closed_ = false;
  std::vector<LastSeen> seen_;  // For each seat.
  /// The latest contact of each pair of seats. A seat paired with itself stands for a barrier.
  std::vector<std::optional<std::uint32_t>> latest_contacts_;
};

}  // namespace chicane
