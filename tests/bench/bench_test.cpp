#include <algorithm>
#include <cmath>
#include <set>
#include <string>

#include <doctest/doctest.h>

#include "shared/physics/math/simd_path.hpp"
#include "tests/support/process.hpp"

namespace chicane {
namespace {

using nlohmann::json;

/// Six seconds from a standing start at a third of g. The default car does better than that.
constexpr double least_distance_m = 0.5 * (9.81 / 3) * 6 * 6;

const test::Finished& short_run() {
  static const test::Finished finished =
      test::run("chicane-bench", {"--json", "--seconds", "6", "--repeats", "1"});
  REQUIRE_MESSAGE(finished.status == 0, finished.err);
  return finished;
}

std::vector<json> rows_with(const std::string& key, const json& value) {
  std::vector<json> rows = short_run().json_lines();
  std::erase_if(rows, [&](const json& row) { return row.value(key, json()) != value; });
  return rows;
}

TEST_CASE("every section of the benchmark reports, and only the first has an engine key") {
  std::set<std::string> sections;
  for (const json& row : short_run().json_lines()) {
    sections.insert(row.at("section").get<std::string>());
    CHECK(row.contains("engine") == (row.at("section") == "engines"));
  }
  CHECK(sections == std::set<std::string>{"engines", "simd", "tyres", "races", "scaling", "batch",
                                          "pile-up", "snapshot", "replay", "ghosts"});
}

TEST_CASE("Chicane is timed with 1, 6 and 24 cars, and a pack has wakes in it") {
  std::vector<int> grids;
  for (const json& row : rows_with("engine", "chicane")) {
    grids.push_back(row.at("cars"));
    CHECK(row.at("ns_per_car_tick").is_number());
    CHECK((row.at("wake_percent") > 0) == (grids.back() > 1));
  }
  CHECK(grids == std::vector{1, 6, 24});
}

TEST_CASE("the cars of every case get down the road") {
  int distances = 0;
  for (const json& row : short_run().json_lines()) {
    for (const auto& cell : row.items()) {
      if (cell.key().ends_with("distance_m")) {
        CHECK_MESSAGE(cell.value().get<double>() > least_distance_m, row.dump());
        ++distances;
      }
    }
  }
  CHECK(distances > 0);
}

TEST_CASE("a peer's cars go as far as Chicane's, or the benchmark says that it is missing") {
  const std::vector<json> own = rows_with("engine", "chicane");
  for (const auto& [peer, name] :
       {std::pair{"jolt", "Jolt"}, {"jolt-lean", "Jolt"}, {"bullet", "Bullet"}}) {
    const std::vector<json> rows = rows_with("engine", peer);
    const bool missing = short_run().err.find(name) != std::string::npos;
    REQUIRE(rows.size() == (missing ? 0 : own.size()));
    for (std::size_t index = 0; index < rows.size(); ++index) {
      CHECK(rows[index].at("mean_distance_m").get<double>() ==
            doctest::Approx(own[index].at("mean_distance_m").get<double>()).epsilon(0.05));
    }
  }
}

TEST_CASE("each SIMD path has both of its ratios to Jolt, unless Jolt is missing") {
  const bool has_jolt = !rows_with("engine", "jolt").empty();
  const std::vector<json> rows = rows_with("section", "simd");
  CHECK(rows.size() == 3 * available_simd_paths().size());
  for (const json& row : rows) {
    CHECK(row.contains("jolt_ratio") == has_jolt);
    CHECK(row.contains("jolt_lean_ratio") == has_jolt);
  }
}

TEST_CASE("a mixed grid and an endurance race are other races than the plain one") {
  for (const char* name : {"5 models", "fuel, wear and rain"}) {
    const json row = rows_with("race", name).at(0);
    CHECK(row.at("changed_distance_m") != row.at("plain_distance_m"));
  }
}

TEST_CASE("Jolt's serialiser is compared with Chicane's, and the copy with nothing") {
  CHECK_FALSE(rows_with("method", "copy").at(0).contains("ratio"));
  const std::vector<json> rows = rows_with("method", "serialiser");
  REQUIRE(rows.size() == (rows_with("engine", "jolt").empty() ? 1 : 2));
  const auto round_trip_ns = [](const json& row) {
    return row.at("save_ns").get<double>() + row.at("restore_ns").get<double>();
  };
  CHECK(std::abs(rows.back().value("ratio", 1.0) -
                 round_trip_ns(rows.back()) / round_trip_ns(rows.front())) < 0.06);
}

TEST_CASE("the pile-up damages every car and breaks parts off") {
  const json row = rows_with("section", "pile-up").at(0);
  CHECK(row.at("damaged_cars") == 24);
  CHECK(row.at("lost_parts") > 0);
}

TEST_CASE("one case runs alone, and prints a Markdown table") {
  const test::Finished finished = test::run(
      "chicane-bench", {"--section", "engines", "--cars", "2", "--no-peers", "--seconds", "1"});
  CHECK(finished.status == 0);
  CHECK(finished.err.empty());
  CHECK(finished.out.find("| chicane |    2 |") != std::string::npos);
  CHECK(std::ranges::count(finished.out, '#') == 3);
}

}  // namespace
}  // namespace chicane
