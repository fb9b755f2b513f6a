#pragma once

#include <memory>
#include <vector>

#include "shared/physics/track/track.hpp"
#include "shared/physics/vehicle/car_model.hpp"

namespace chicane {

/// What a room races on, and in.
struct Venue {
  std::shared_ptr<const Track> track;
  std::vector<std::shared_ptr<const CarModel>> models;
};

}  // namespace chicane
