// How both programs word fuel, wear, rain and the pit lane.
#pragma once

#include <string>

#include "shared/cli/output.hpp"
#include "shared/race/endurance_options.hpp"

namespace chicane {

/// 0.8, where widening the float would give 0.800000011920929.
double as_written(float value);

/// With the names of the config's keys. Null for a sprint.
Json endurance_json(const EnduranceOptions& options);

/// The same of a session that has begun, where the rain is never random, with the pit lane's place.
Json endurance_json(const std::optional<Endurance>& endurance);

/// `fuel rate 2, a pit lane, 1 mandatory stop, flags`, of what is no sprint.
std::string format_endurance(const EnduranceOptions& options);
std::string format_endurance(const Endurance& endurance);

}  // namespace chicane
