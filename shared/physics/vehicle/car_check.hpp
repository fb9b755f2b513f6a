#pragma once

#include <optional>
#include <string>

#include "shared/physics/vehicle/car_spec.hpp"

namespace chicane {

struct CarProblem {
  std::string key;    // A dotted path, such as "front.spring_n_per_m".
  std::string cause;  // Follows the key: "is 5; expected 2000 to 500000".
};

/// The first number that is out of its range, or that does not fit the rest of the car.
std::optional<CarProblem> find_problem(const CarSpec& spec);

}  // namespace chicane
