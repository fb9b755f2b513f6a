// From what a user names to a car that can be simulated.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/physics/vehicle/car_model.hpp"

namespace chicane {

inline constexpr std::string_view default_car_name = "gt";

/// In alphabetical order.
std::vector<std::string> builtin_car_names();
/// The TOML of a built-in car, or nothing for any other name.
std::string_view builtin_car_source(std::string_view name);

/// Takes a built-in name, a TOML car file or a canonical car file. Errors, and the warnings that it
/// appends, name the file.
Result<std::shared_ptr<const CarModel>> load_car(const std::string& name_or_path,
                                                 std::vector<std::string>& warnings);

}  // namespace chicane
