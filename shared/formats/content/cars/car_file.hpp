// The TOML car file. docs/cars.md is its reference.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/physics/vehicle/car_spec.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {

/// Gives a spec that `CarModel::build` accepts, or the line, the key and the range of what is
/// wrong. A .tir file is looked for beside the file, whose stem is the name of a car that gives
/// none.
Result<CarSpec> parse_car(const TextFile& file, std::vector<std::string>& warnings);

/// For text that came from no file, and so can name none.
Result<CarSpec> parse_car(std::string_view text);

}  // namespace chicane
