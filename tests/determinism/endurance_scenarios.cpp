// The golden replays of endurance racing.
#include "tests/determinism/scenarios.hpp"

namespace chicane::test {
namespace {

constexpr std::string_view pit_straight_toml = R"(
sections = [
  { straight_m = 150 },
  { left_deg = 180, radius_m = 22 },
  { straight_m = 190 },
  { left_deg = 180, radius_m = 22 },
  { straight_m = 40 },
]
road = { width_m = 12, kerb_m = 0, barrier_m = 4 }
)";

constexpr PitLaneSpec pit_lane{.entry_m = -5, .exit_m = 135, .limit_kph = 60};
constexpr Tick countdown_ticks = ticks_per_second / 4;

/// Only during the countdown.
Leg on_grid(Compound tyres, std::uint8_t fuel_percent) {
  return {.pit = {.stop = true, .tyres = tyres, .fuel_percent = fuel_percent}};
}

Leg by_lane(float from_s, float speed_mps, const PitRequest& request = {}, float aside_m = 0) {
  return {from_s, speed_mps, aside_m, {}, request, true};
}

}  // namespace

/// A race of one lap with a mandatory stop, to its end. One car hits the pit wall, and stops for
/// fuel, tyres and repairs. One serves a steward's drive-through, and one speeds in the lane;
/// neither stops. The last runs dry in the lane, where the crew comes to it. After the flag,
/// the one that sped ruins its tyres.
Scenario stints_scenario() {
  constexpr PitRequest everything{true, true, Compound::hard, 60};
  return {.file_name = "stints.replay",
          .track_toml = pit_straight_toml,
          .cars = {"gt", "hyper"},
          .settings = {.seats = 4, .start_tick = countdown_ticks},
          .length_s = 42,
          .entrants = {{.seat = 3,
                        .slot = 3,
                        .legs = {on_grid(Compound::soft, 50),
                                 by_lane(0.3F, 16, everything),
                                 by_lane(5.6F, 16, everything, 12),
                                 by_lane(6.3F, 16, everything),
                                 {22, 17, 0}}},
                       {.seat = 2,
                        .slot = 2,
                        .legs = {by_lane(0, 16), by_lane(5, 25), by_lane(7, 16), {13, 17, 0}}},
                       {.seat = 1,
                        .model = 1,
                        .slot = 0,
                        .legs = {by_lane(0, 30),
                                 by_lane(5, 16),
                                 {10, 17, 0},
                                 {34, flat_out_mps, 0, {Button::tcs_off}},
                                 {37, 0, 0, {Button::abs_off}}}},
                       {.seat = 0,
                        .slot = 1,
                        .legs = {on_grid(Compound::none, 1), by_lane(0.3F, 16), by_lane(6, 0)},
                        .leave_s = 34}},
          .endurance = {.fuel_rate = 100, .wear_rate = 30, .stops = 1, .flags = false},
          .pit_lane = pit_lane,
          .events = {{0.5F, {.kind = EventKind::drive_through, .seat = 2}}}};
}

/// The rain grows on a damp road, and stops. Behind the safety car come a car on wets with
/// ballast, and one that has ruined its softs. A third runs dry, and is reset.
Scenario shower_scenario() {
  const Forecast shower{.room = {{{0, 0.45F}, {2, 1}, {5, 1}, {6, 0}}}, .count = 4};
  return {.file_name = "shower.replay",
          .track_toml = pit_straight_toml,
          .cars = {"formula", "rally"},
          .settings = {.seats = 3, .start_tick = countdown_ticks},
          .length_s = 10,
          .entrants = {{.seat = 0,
                        .slot = 0,
                        .legs = {{0, 18, 2.5F, {Button::boost}}, {5, flat_out_mps, 2.5F}}},
                       {.seat = 1,
                        .model = 1,
                        .slot = 1,
                        .legs = {on_grid(Compound::soft, 0),
                                 {0.3F, flat_out_mps, -2.5F, {Button::tcs_off}},
                                 {3, 14, -2.5F}}},
                       {.seat = 2,
                        .slot = 2,
                        .legs = {on_grid(Compound::hard, 1), {0.3F, 18, 2.5F}},
                        .reset_s = 8}},
          .endurance = {.fuel_rate = 100, .wear_rate = 100, .forecast = shower, .pit_lane = false},
          .events = {{0.1F, {.kind = EventKind::ballast, .seat = 0, .ballast_kg = 80}},
                     {0.5F, {.kind = EventKind::safety_car_out}},
                     {9, {.kind = EventKind::safety_car_in}}}};
}

}  // namespace chicane::test
