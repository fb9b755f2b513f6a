// The folder of one session's results: results.json, summary.json, and a CSV file for each table.
// They show the results as amended. Once there is a decision, unamended.json keeps the facts.
#pragma once

#include <filesystem>
#include <string>

#include "server/base/durable_files.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {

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

/// Whether its files lack the tables that came after the first release.
bool is_of_first_release(const std::filesystem::path& folder);

/// A JSON object, unless the file is damaged.
std::string read_summary(const std::filesystem::path& folder);

}  // namespace chicane
