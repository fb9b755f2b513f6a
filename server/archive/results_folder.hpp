// The folder of one session's results: results.json, summary.json, and a CSV file for each table.
// They show the results as amended. Once there is a decision, unamended.json keeps the facts.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "server/base/durable_files.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {

inline constexpr const char* results_file = "results.json";
inline constexpr const char* summary_file = "summary.json";
inline constexpr const char* unamended_file = "unamended.json";

inline const char* facts_file_name(bool is_amended) {
  return is_amended ? unamended_file : results_file;
}

using TakeResultsFile = std::function<Status(const std::string& name, const std::string& text)>;

/// Gives each of the files in turn, and stops at an error.
Status render_results(const StoredResults& facts, const std::vector<Decision>& decisions,
                      const TakeResultsFile& take);

/// A crash leaves all of the files, or none.
Status write_results(const std::filesystem::path& folder, const StoredResults& facts,
                     const std::vector<Decision>& decisions, Durability durability);

// After a crash these two can be done again.

/// Replaces the facts, and keeps the files that were first there in `original/`.
Status correct_results(const std::filesystem::path& folder, const StoredResults& facts,
                       const std::vector<Decision>& decisions);
/// Does nothing if the files have these decisions already. There is at least one.
Status amend_results(const std::filesystem::path& folder, const std::vector<Decision>& decisions);

/// The JSON of the results before any decision.
Result<Bytes> read_facts_text(const std::filesystem::path& folder);
Result<StoredResults> read_facts(const std::filesystem::path& folder);
/// The facts without the tables that follow the classification, which it does not even read.
Result<StoredResults> read_classification(const std::filesystem::path& folder);

/// The names of those that it has. Any other file there is the user's.
std::vector<std::string> results_files_in(const std::filesystem::path& folder);

/// A JSON object, unless the file is damaged.
std::string read_summary(const std::filesystem::path& folder);

}  // namespace chicane
