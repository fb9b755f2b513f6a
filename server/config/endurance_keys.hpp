// The keys and flags of endurance racing. A room has them, and a round may set its own.
#pragma once

#include <string_view>

#include "server/config/config_keys.hpp"

namespace chicane {

/// Over the options that `room` has already.
void read_endurance(const ConfigKeys& keys, RoomConfig& room);

/// The value of `--rain`: `none`, `random`, or points such as `0:0,600:0.8`.
Status parse_rain(std::string_view text, EnduranceOptions& options);

}  // namespace chicane
