// Tyre property files (.tir) of the Magic Formula, versions 5.2, 6.1 and 6.2.
#pragma once

#include <string>
#include <vector>

#include "shared/base/result.hpp"
#include "shared/physics/vehicle/tyre_spec.hpp"
#include "shared/text/text_file.hpp"

namespace chicane {

/// Gives the coefficients, each in its range, the side, and the radius (0 if the file has none).
Result<TyreSpec> parse_tir(const TextFile& text, std::vector<std::string>& warnings);

/// The same from a file, which its errors and warnings name.
Result<TyreSpec> load_tir(const std::string& path, std::vector<std::string>& warnings);

}  // namespace chicane
