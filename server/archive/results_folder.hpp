// The folder of one session's results: results.json, summary.json, and a CSV file for each table.
#pragma once

#include <filesystem>
#include <string>

#include "server/base/durable_files.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {

/// A crash leaves all of the files, or none.
Status write_results(const std::filesystem::path& folder, const Results& results,
                     const ResultsOrigin& origin, Durability durability);

/// Replaces the files, and keeps those that were first there in `original/`. After a crash it can
/// be done again.
Status correct_results(const std::filesystem::path& folder, const Results& results,
                       const ResultsOrigin& origin);

/// A JSON object, unless the file is damaged.
std::string read_summary(const std::filesystem::path& folder);

}  // namespace chicane
