#include "tests/determinism/scenarios.hpp"

namespace chicane::test {
namespace {

constexpr std::string_view ring_toml = R"(
sections = [
  { left_deg = 180, radius_m = 20, rise_m = 1, banking_deg = -6 },
  { left_deg = 180, radius_m = 20, rise_m = -1 },
]
)";

constexpr std::string_view open_ring_toml = R"(
sections = [{ left_deg = 180, radius_m = 20 }, { left_deg = 180, radius_m = 20 }]
road = { width_m = 8, kerb_m = 0, barrier_m = 8, run_off = "grass" }
)";

// A long grid between close walls, and then a corner that cannot be taken.
constexpr std::string_view alley_toml = R"(
sections = [
  { straight_m = 130 },
  { left_deg = 180, radius_m = 20, surface = "ice" },
  { straight_m = 300 },
  { left_deg = 180, radius_m = 20 },
  { straight_m = 170 },
]
road = { width_m = 12, kerb_m = 0, barrier_m = 1 }
)";

constexpr std::string_view drag_strip_toml = R"(
sections = [
  { straight_m = 180 },
  { left_deg = 180, radius_m = 20 },
  { straight_m = 220 },
  { left_deg = 180, radius_m = 20 },
  { straight_m = 40 },
]
)";

constexpr std::string_view terrain_toml = R"(
sections = [
  { straight_m = 20 },
  { straight_m = 12, rise_m = 1.2, blend_m = 8 },
  { straight_m = 6, rise_m = -1.2, blend_m = 0 },
  { straight_m = 30, blend_m = 4 },
  { straight_m = 30, surface = "gravel", roughness_m = 0.04, blend_m = 4 },
  { straight_m = 6, surface = "ice", blend_m = 4 },
  { left_deg = 180, radius_m = 30, banking_deg = -10, blend_m = 10 },
  { straight_m = 144 },
  { left_deg = 180, radius_m = 30 },
  { straight_m = 40 },
]
road = { width_m = 12, kerb_m = 1.5, barrier_m = 8, run_off = "grass" }
)";

Scenario lap_scenario() {
  return {.file_name = "lap.ghost",
          .track_toml = ring_toml,
          .cars = {"gt"},
          .length_s = 30,
          .entrants = {{.legs = {{0, 14, -1}}}}};
}

/// A race of one lap, to its end. One car cuts across the grass.
Scenario shortcut_scenario() {
  return {.file_name = "shortcut.replay",
          .track_toml = open_ring_toml,
          .cars = {"rally"},
          .settings = {.seats = 2},
          .length_s = 19,
          .entrants = {{.seat = 0, .slot = 0, .legs = {{0, 12, 0}}},
                       {.seat = 1, .slot = 1, .legs = {{0, 10, 0}, {4, 8, 7}, {9, 11, 0}}}}};
}

/// A hypercar and two formula cars in a train, which then stop and wait. Beside them a car shifts
/// by hand, locks its wheels and backs away.
Scenario slipstream_scenario() {
  const std::vector<Leg> train{{0, flat_out_mps, 2.5F},
                               {2, flat_out_mps, 2.5F, {Button::boost, Button::drs}},
                               {4.5F, 0, 2.5F}};
  const std::vector<Leg> antics{{0, flat_out_mps, -2.5F, {Button::manual, Button::tcs_off}},
                                {2, 15, -2.5F, {Button::manual, Button::shift_up}},
                                {2.5F, 15, -2.5F, {Button::manual, Button::shift_down}},
                                {3, 0, -2.5F, {Button::handbrake, Button::abs_off}},
                                {5.5F, 5, -2.5F, {Button::reverse}}};
  return {.file_name = "slipstream.replay",
          .track_toml = drag_strip_toml,
          .cars = {"formula", "hyper", "drift"},
          .settings = {.seats = 5, .start_tick = ticks_per_second / 2, .damage = DamageMode::off},
          .length_s = 10,
          .entrants = {{.seat = 0, .model = 1, .slot = 0, .legs = train},
                       {.seat = 1, .model = 0, .slot = 2, .legs = train},
                       {.seat = 2, .model = 0, .slot = 4, .legs = train},
                       {.seat = 3, .model = 2, .slot = 3, .legs = antics}}};
}

/// Each tyre over the kerbs, the jump and the rough, and too fast into a banked corner.
Scenario terrain_scenario() {
  return {.file_name = "terrain.replay",
          .track_toml = terrain_toml,
          .cars = {"gt", "drift", "rally"},
          .settings = {.seats = 4, .damage = DamageMode::visual},
          .length_s = 11,
          .entrants = {{.seat = 0, .model = 0, .slot = 0, .legs = {{0, 22, 6}, {6, 20, 2}}},
                       {.seat = 1, .model = 2, .slot = 1, .legs = {{0, 24, -6}, {7, 24, -10}}},
                       {.seat = 2, .model = 1, .slot = 2, .legs = {{0, 20, 1}}},
                       {.seat = 3, .model = 2, .slot = 3, .legs = {{0, 18, -2}, {8, 18, 4}}}}};
}

/// Physics revision 2. On a slippery road, a car with ballast runs into one without. Another takes
/// the jump with a heavy load, and is reset.
Scenario weighted_scenario() {
  return {.file_name = "weighted.replay",
          .track_toml = terrain_toml,
          .cars = {"gt", "rally"},
          .settings = {.grip = 0.7F},
          .length_s = 7,
          .entrants = {{.seat = 0, .legs = {{0, 20, -3}}},
                       {.seat = 1, .legs = {{0, 0, -3}, {2, 20, -3}}, .leave_s = 6},
                       {.seat = 2, .legs = {{0, 26, 3}}, .reset_s = 5}},
          .starts = {{.model = 0, .placement = {-38, -3, 0, 20}, .ballast_kg = 120},
                     {.model = 1, .placement = {-20, -2.5F, 0.2F, 0}},
                     {.model = 1, .placement = {-10, 3, 0, 26}, .ballast_kg = 600}}};
}

}  // namespace

/// Four cars run flat out into four parked ones, one glances off the wall, and one hits it head
/// on. Then cars are reset, and a seat changes hands.
Scenario pile_up_scenario() {
  const std::vector<Leg> parked{{0, 0, 0}};
  const auto charge = [](float offset_m) {
    return std::vector<Leg>{{0, flat_out_mps, offset_m, {Button::boost}}, {6.5F, 0, offset_m}};
  };
  return {.file_name = "pile-up.replay",
          .track_toml = alley_toml,
          .cars = {"gt", "formula", "hyper", "drift", "rally"},
          .settings = {.seats = 27},  // There are as many grid slots as seats.
          .length_s = 9,
          .entrants = {
              {.seat = 0, .model = 0, .slot = 2, .legs = parked},
              {.seat = 1, .model = 3, .slot = 3, .legs = parked, .leave_s = 7},
              {.seat = 2, .model = 4, .slot = 4, .legs = parked, .join_s = 3},
              {.seat = 3, .model = 1, .slot = 5, .legs = parked, .join_s = 3},
              {.seat = 4, .model = 1, .slot = 22, .legs = charge(1.5F), .reset_s = 7.5F},
              {.seat = 5, .model = 2, .slot = 23, .legs = charge(-1.7F)},
              {.seat = 6, .model = 0, .slot = 24, .legs = charge(2.5F)},
              {.seat = 7, .model = 0, .slot = 25, .legs = charge(-2.5F), .reset_s = 8},
              {.seat = 8, .model = 4, .slot = 26, .legs = {{0, flat_out_mps, 2}, {3, 30, 20}}},
              {.seat = 9, .model = 1, .slot = 0, .legs = charge(3.5F)},
              {.seat = 1, .model = 2, .slot = 20, .legs = {{0, 10, 0}}, .join_s = 7.7F},
          }};
}

std::vector<Scenario> golden_scenarios() {
  return {lap_scenario(),        pile_up_scenario(), shortcut_scenario(), shower_scenario(),
          slipstream_scenario(), stints_scenario(),  terrain_scenario(),  weighted_scenario()};
}

}  // namespace chicane::test
