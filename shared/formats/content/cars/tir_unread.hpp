// The keys of a .tir file that nothing asked for. Any that may change a force is named.
#pragma once

#include <string>
#include <vector>

#include "shared/formats/content/cars/tir_properties.hpp"

namespace chicane {

/// A message for each that looks like a misspelling of one that is absent.
std::vector<std::string> find_misspellings(const TirProperties& file);

/// One warning for the rest, unless they are all about moments, sizes or another program's solver.
void warn_of_unread(const TirProperties& file, std::vector<std::string>& warnings);

}  // namespace chicane
