// How good a built-in driver is.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/physics/vehicle/pit_request.hpp"

namespace chicane {

enum class Skill : std::uint8_t {
  novice,
  amateur,
  pro,
  /// Anywhere from novice to pro, as the driver's seed has it.
  mixed,
  /// Drives at the limit that it has found in practice, and defends its place.
  ace,
};

inline constexpr std::array<std::string_view, 5> skill_names{"novice", "amateur", "pro", "mixed",
                                                             "ace"};

constexpr std::string_view name_of(Skill skill) {
  return skill_names[static_cast<std::size_t>(skill)];
}

std::optional<Skill> skill_named(std::string_view name);

/// How a driver leans when it plans its stops.
struct Leanings {
  Compound favourite = Compound::none;
  float fondness = 0;   // The share of a lap by which it overrates that compound.
  float stop_cost = 1;  // What it takes a stop to cost, over what it does.
  float wear = 1;       // The same for the wear of its tyres.
  float wetness = 1;    // And for the wetness of the road.
};

/// What a skill comes to for one driver.
struct Talent {
  float pace = 1;       // The share of the plan's speeds that it dares.
  float throttle = 1;   // The most that it opens.
  float headway_s = 0;  // That it leaves to the car ahead.
  bool is_ace = false;
  Leanings leanings;
};

Talent draw_talent(Skill skill, std::uint64_t seed);

}  // namespace chicane
