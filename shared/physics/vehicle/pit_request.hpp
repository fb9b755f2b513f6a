// What a driver asks of the pit crew.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace chicane {

/// On a car, `none` is the tyre of its own file, which neither wears nor suits the rain.
enum class Compound : std::uint8_t { none, soft, medium, hard, wet };

inline constexpr std::array<std::string_view, 5> compound_names{"none", "soft", "medium", "hard",
                                                                "wet"};

constexpr std::string_view name_of(Compound compound) {
  return compound_names[static_cast<std::size_t>(compound)];
}

inline constexpr std::uint8_t full_tank_percent = 100;

/// It is held like a button, and the crew reads it as the car reaches its box. On the grid it
/// chooses what the car starts with.
struct PitRequest {
  bool stop = false;  // Without this, the car drives through the lane.
  bool repair = false;
  Compound tyres = Compound::none;  // `none` keeps the old ones.
  std::uint8_t fuel_percent = 0;    // The crew fills the tank up to this, and takes none out.

  bool operator==(const PitRequest&) const = default;
};

constexpr bool is_valid(const PitRequest& request) {
  return request.tyres <= Compound::wet && request.fuel_percent <= full_tank_percent;
}

/// As files and messages hold it. From the lowest bit: `stop`, `repair`, six bits of `tyres`, and
/// eight of `fuel_percent`.
constexpr std::uint16_t pack(const PitRequest& request) {
  return static_cast<std::uint16_t>(
      static_cast<unsigned>(request.stop) | static_cast<unsigned>(request.repair) << 1U |
      static_cast<unsigned>(request.tyres) << 2U | unsigned{request.fuel_percent} << 8U);
}

/// Bits from outside may give a request that is not valid.
constexpr PitRequest unpack_pit_request(std::uint16_t bits) {
  return {.stop = (bits & 1U) != 0,
          .repair = (bits & 2U) != 0,
          .tyres = static_cast<Compound>((bits & 0xFFU) >> 2U),
          .fuel_percent = static_cast<std::uint8_t>(bits >> 8U)};
}

}  // namespace chicane
