// Results as JSON and as CSV. Both hold the same tables; docs/results.md gives their columns.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "shared/formats/results/results.hpp"

namespace chicane {

inline constexpr int results_version = 1;

enum class ResultsTable : std::uint8_t {
  classification,
  laps,
  contacts,
  penalties,
  incidents,
  resumes,
  decisions,
  stops,
  stints,
  safety_cars,
  weather
};

/// In the order of `ResultsTable`.
inline constexpr std::array<std::string_view, 11> results_table_names{
    "classification", "laps",  "contacts", "penalties",   "incidents", "resumes",
    "decisions",      "stops", "stints",   "safety_cars", "weather"};

Result<ResultsTable> results_table_named(std::string_view name);

/// What a server knows of a session, and its replay does not.
struct ResultsOrigin {
  std::string id;
  std::string room;
  std::string ended_utc;
};

/// One line with one object. `origin` may be null.
std::string results_json(const Results& results, const ResultsOrigin* origin = nullptr);

/// The same without its tables, but with the winner's name, and how many drivers and decisions
/// there are.
std::string results_summary_json(const Results& results, const ResultsOrigin& origin);

/// Whether the first of a classification, or of a class, has done enough to be called its winner.
bool can_win(SessionKind kind, const Standing& first);

/// With a header. No text in it is one that a spreadsheet would take for a formula.
std::string results_csv(const Results& results, ResultsTable table);

struct StoredResults {
  Results results;
  ResultsOrigin origin;
};

/// Reads what `results_json` wrote of results that have no decisions, so that writing them again
/// gives the same text. Times count from the start, and a standing has only what the text shows.
Result<StoredResults> parse_results(ByteView text);

}  // namespace chicane
