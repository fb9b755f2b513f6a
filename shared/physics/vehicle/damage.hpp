// Dents, the parts that they tear off, and what both do to the car.
#pragma once

#include "shared/physics/vehicle/controls.hpp"

namespace chicane {

/// In the body's axes.
struct Blow {
  Vec3 point_m;
  Vec3 push;  // The unit vector along which the body is pushed.
  float energy_j;
};

/// Deepens the dents, in proportion to the energy. Gives a bit for each Part that came off.
std::uint32_t take_blow(const CarModel& model, CarState& car, const Blow& blow,
                        bool wheels_come_off);

/// The body's box, less the dents in its faces.
Hull dented_hull(const CarModel& model, const Damage& damage);

/// Where a part sits, in the body's axes.
Vec3 place_of(const CarModel& model, Part part);

/// Bends the wheels, spoils the airflow, and takes away what has come off.
void impair(const Damage& damage, Controls& controls);

}  // namespace chicane
