// A tyre's compound, its wear and the water under it decide its grip. It wears by the work of
// sliding over the road, and faster when hot. docs/endurance.md says which numbers are fitted.
#pragma once

#include <array>

#include "shared/physics/world/world.hpp"

namespace chicane {

/// In the order of `Compound`.
inline constexpr std::array<CompoundSpec, compound_names.size()> usual_compounds{{
    {.dry_grip = 1, .wet_grip = 0.45F, .wear = 0},
    {.dry_grip = 1.02F, .wet_grip = 0.46F, .wear = 1.5F},
    {.dry_grip = 1, .wet_grip = 0.45F, .wear = 1},
    {.dry_grip = 0.98F, .wet_grip = 0.44F, .wear = 0.65F},
    {.dry_grip = 0.84F, .wet_grip = 0.7F, .wear = 4},
}};

/// Up to this wear a tyre loses its grip slowly and evenly. Beyond it the grip falls away.
inline constexpr float cliff_wear = 0.8F;

/// As a multiple of the grip of the tyre in the car's own file, on a dry road.
float grip_of(const Endurance& endurance, Compound compound, float wear, float wetness);

/// How fast a compound wears for the same work, as a multiple of a medium's on a dry road. It
/// leaves out the world's `wear_rate`.
float wear_pace(const Endurance& endurance, Compound compound, float wetness);

/// Mediums, or wets if they grip better. `none` where there is no choice of compounds.
Compound usual_compound(const Endurance& endurance, float wetness);

/// Gives a car of the world four new tyres, as warm as it started with. It does nothing for
/// `none`, or where there is no choice of compounds.
void fit_tyres(World& world, CarState& car, Compound compound);

/// Wears a car's tyres as if they had worked for this long as they do now.
void wear_tyres(World& world, const CarState& car, float dt_s);

/// Sets a car's `wetness` and `grip` from its tyres and the road under them.
void update_grip(World& world, const CarState& car);

}  // namespace chicane
