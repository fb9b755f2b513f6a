// Results as Assetto Corsa's server writes them, with the fields that assetto-server-manager adds.
// docs/integrations.md says what goes into each field.
#pragma once

#include <map>
#include <memory>

#include "shared/formats/results/results.hpp"

namespace chicane {

/// What the format has room for, and results do not hold. Each may be left out.
struct AssettoCorsaExtras {
  /// Without it, every contact is at the origin.
  std::shared_ptr<const Track> track;
  std::string ended_utc;
  /// By the driver's key in hex.
  std::map<std::string, std::string> teams;
  /// By seat, for an episode that has ballast but no stints.
  std::vector<float> ballast_kg;
};

/// One line with one object.
std::string assetto_corsa_json(const Results& results, const AssettoCorsaExtras& extras);

/// Such as `2027_1_7_19_4_RACE`. Readers take the date from a file's name.
std::string assetto_corsa_name(const Results& results, std::string_view ended_utc);

}  // namespace chicane
