#pragma once

#include "shared/formats/content/cars/tir_properties.hpp"

namespace chicane {

struct TirUnits {
  double length_m = 1;
  double force_n = 1;
};

/// A unit that the file does not name is SI.
Result<TirUnits> read_tir_units(TirProperties& file);

}  // namespace chicane
