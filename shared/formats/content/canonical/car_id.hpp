#pragma once

#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/physics/vehicle/car_spec.hpp"

namespace chicane {

/// Covers every simulated value, and not the name. docs/cars.md gives the bytes that are hashed.
ContentId car_id(const CarSpec& spec);

}  // namespace chicane
