// The TOML car file. docs/cars.md is its reference.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/physics/vehicle/car_spec.hpp"

namespace chicane {

/// Gives a spec that `CarModel::build` accepts, or the line, the key and the range of what is
/// wrong. `path` is where the text came from: a .tir file is looked for beside it, and its stem
/// is the name of a car that gives none.
Result<CarSpec> parse_car(std::string_view text, const std::string& path,
                          std::vector<std::string>& warnings);

/// For text that came from no file, and so can name none.
Result<CarSpec> parse_car(std::string_view text);

}  // namespace chicane
