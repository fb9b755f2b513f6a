#include "shared/physics/endurance/tyre_wear.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/tools/lab/stint.hpp"
#include "tests/world/endurance_rig.hpp"

namespace chicane::lab {
namespace {

using doctest::Approx;

constexpr Input locking = Input{.brake = full_pedal}.with(Button::abs_off).with(Button::clutch);

Rig shod(const CarSpec& spec, float speed_mps, const EnduranceOptions& options,
         const CarCondition& condition) {
  const Placement start{.station_m = 100, .offset_m = -200, .speed_mps = speed_mps};
  Rig rig = endurance_rig(flat_pad(), spec, start, options);
  spawn(rig.world, 0, 0, start, condition);
  return rig;
}

/// After a second in a corner, on tyres that start at this temperature.
Quad wear_in_a_corner(const char* car, Compound compound, float rate = 1, float hotter_k = 0) {
  Rig rig = shod(builtin_car(car), 25, {.wear_rate = rate}, {.compound = compound});
  for (float& temperature_c : rig.car().wheels.temperature_c) {
    temperature_c += hotter_k;
  }
  rig.run(1, [&] { return rig.cruise(25, rig.steer_for(0.02F)); });
  return condition_in(rig).wear;
}

TEST_CASE("with either tyre model, a corner wears the outer tyres, and softs the most") {
  for (const char* name : car_names) {
    CAPTURE(name);
    const Quad medium = wear_in_a_corner(name, Compound::medium);
    CHECK(medium[0] > 0);
    CHECK(medium[1] > medium[0]);
    CHECK(wear_in_a_corner(name, Compound::soft)[1] > 1.3F * medium[1]);
    CHECK(wear_in_a_corner(name, Compound::hard)[1] < 0.8F * medium[1]);
    CHECK(wear_in_a_corner(name, Compound::wet)[1] > 3 * medium[1]);
    CHECK(wear_in_a_corner(name, Compound::medium, 10)[1] / medium[1] == Approx(10).epsilon(0.01));
  }
}

TEST_CASE("a tyre at the top of its window wears about twice as fast") {
  const float best = wear_in_a_corner("formula", Compound::medium, 1, 10)[1];
  const float hot = wear_in_a_corner("formula", Compound::medium, 1, 60)[1];
  CHECK(hot / best > 1.8F);
  CHECK(hot / best < 2.5F);
}

TEST_CASE("a faster slide wears more for the same work, on the budget tyre too") {
  const auto wear_per_j = [](float speed_mps) {
    Rig rig = shod(without_losses(builtin_car("rally")), speed_mps, {.wear_rate = 1}, {});
    rig.run(0.4F, locking.with(Button::handbrake));
    const float before = condition_in(rig).wear[2];
    const double before_j = rig.energy_j();
    rig.run(0.4F, locking.with(Button::handbrake));
    return (condition_in(rig).wear[2] - before) / (before_j - rig.energy_j());
  };
  CHECK(wear_per_j(30) > 1.5 * wear_per_j(12));
}

TEST_CASE("a car that is parked on a slope wears nothing") {
  Rig rig =
      endurance_rig(slope_road(0.3F), builtin_car("gt"), {.station_m = 150}, {.wear_rate = 1});
  rig.run(3, locking);
  const Quad settled = condition_in(rig).wear;
  rig.run(10, locking);
  CHECK(condition_in(rig).wear == settled);
}

TEST_CASE("locked wheels slow a car by what its compound, wear and water leave of mu") {
  CarSpec spec = without_losses(builtin_car("rally"));
  for (AxleSpec* axle : {&spec.front, &spec.rear}) {
    axle->tyre.budget.peak_mu = 0.5F;
    axle->tyre.budget.slide_mu = 0.5F;
  }
  struct Case {
    Compound compound;
    float wear;
    float rain;
    float grip;  // From the tables of docs/endurance.md.
  };
  for (const Case& each : {Case{Compound::soft, 0, 0, 1.02F},
                           {Compound::hard, 0, 0, 0.98F},
                           {Compound::medium, 0.5F, 0, 0.985F},
                           {Compound::medium, 1, 0, 0.77F},
                           {Compound::medium, 0, 1, 0.45F},
                           {Compound::wet, 0, 0, 0.84F},
                           {Compound::wet, 0, 0.5F, 0.77F}}) {
    CAPTURE(each.grip);
    Rig rig =
        shod(spec, 15, {.forecast = steady_rain(each.rain)},
             {.wear = {each.wear, each.wear, each.wear, each.wear}, .compound = each.compound});
    rig.run(1.5F, locking);
    CHECK(-rig.acceleration_mps2().x == Approx(each.grip * 0.5F * gravity_mps2).epsilon(0.005));
  }
}

TEST_CASE("wear stops at 1, a reset mends nothing, and new tyres do") {
  Rig rig = shod(builtin_car("gt"), 70, {.fuel_rate = 1, .wear_rate = 100}, {});
  rig.run(0.5F, pedals(1));
  rig.run(3, locking);
  const CarCondition worn = condition_in(rig);
  CHECK(std::ranges::max(worn.wear) == 1);
  apply_event(rig.world, {EventKind::reset});
  CHECK(condition_in(rig) == worn);

  fit_tyres(rig.world, rig.car(), Compound::none);
  CHECK(condition_in(rig) == worn);
  fit_tyres(rig.world, rig.car(), Compound::medium);
  CHECK(condition_in(rig).wear == Quad{});
  CHECK(condition_in(rig).grip == Quad{1, 1, 1, 1});
  CHECK(rig.car().wheels.temperature_c == rig.model().tyres().heat.start_c);
}

TEST_CASE("a car starts on mediums, on wets if they are faster, or with no choice on its own") {
  const auto start_on = [](const EnduranceOptions& options) {
    Rig rig = shod(builtin_car("gt"), 0, options, {});
    return condition_in(rig).compound;
  };
  CHECK(start_on({.wear_rate = 1}) == Compound::medium);
  CHECK(start_on({.forecast = steady_rain(0.35F)}) == Compound::medium);
  CHECK(start_on({.forecast = steady_rain(0.45F)}) == Compound::wet);
  CHECK(start_on({.fuel_rate = 1}) == Compound::none);
}

}  // namespace
}  // namespace chicane::lab
