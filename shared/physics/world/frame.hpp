// A frame is all that reaches the simulation from outside in one tick.
#pragma once

#include <cstdint>
#include <vector>

#include "shared/physics/vehicle/input.hpp"

namespace chicane {

/// Counts steps. A world at tick n has taken n steps, and frame n takes it to tick n + 1.
using Tick = std::uint64_t;

inline constexpr std::uint32_t ticks_per_second = 240;
inline constexpr float tick_s = 1.0F / ticks_per_second;

enum class EventKind : std::uint8_t {
  /// Puts a new car of `model` in the seat, at rest in grid slot `slot`.
  join,
  /// Empties the seat.
  leave,
  /// Puts the car upright and at rest on the centre line, no further round the lap than it was.
  /// A car in the pit lane stays in it.
  reset,
  /// A steward adds `seconds` to the time of the seat's latest car. Only the rules heed it.
  penalty,
  // The rest need a world with `Endurance`.
  /// The seat's car carries `ballast_kg` from now on, or its own mass if that is less.
  ballast,
  /// A steward orders the seat's car through the pit lane. Only the rules heed it.
  drive_through,
  /// Race control calls the virtual safety car, or anybody ends it. These name no seat.
  safety_car_out,
  safety_car_in,
  /// The marshal calls it, because the seat's car has stopped.
  safety_car_for_seat,
};

inline constexpr EventKind last_event_kind = EventKind::safety_car_for_seat;

/// Whether the seat's car, if it has one, is gone after such an event.
constexpr bool empties_seat(EventKind kind) {
  return kind == EventKind::join || kind == EventKind::leave;
}

struct Event {
  EventKind kind = EventKind::join;
  std::uint8_t seat = 0;
  std::uint8_t model = 0;
  std::uint8_t slot = 0;
  std::int16_t seconds = 0;      // Of a penalty, and otherwise 0. Negative gives time back.
  std::uint16_t ballast_kg = 0;  // Of ballast, and otherwise 0.

  bool operator==(const Event&) const = default;
};

struct Frame {
  std::vector<Input> inputs;  // One for each seat, empty or not.
  std::vector<Event> events;  // Applied in order, before the inputs.

  bool operator==(const Frame&) const = default;
};

}  // namespace chicane
