// Says where what a server shows differs from what the audit worked out.
#pragma once

#include <string>
#include <vector>

#include "shared/cli/output.hpp"

namespace chicane {

/// A line for each, with its place and both values.
using Differences = std::vector<std::string>;

/// Adds a line for each value that differs, is missing or is extra, up to a limit. `place` names
/// the whole, and may be empty.
void add_differences(Differences& found, const std::string& place, const Json& served,
                     const Json& expected);

}  // namespace chicane
