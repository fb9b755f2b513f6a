#include <filesystem>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/results/results_text.hpp"
#include "tests/support/must.hpp"
#include "tests/support/paths.hpp"

namespace chicane::test {
namespace {

TEST_CASE("a penalty that went into a frame counts once, whether or not that frame was kept") {
  const std::vector<Decision> decisions{{.number = 1,
                                         .key = "ann",
                                         .penalty_us = 5'000'000,
                                         .event = PenaltyEvent{.tick = 500, .resumes = 1}}};
  const auto added_us = [&](Tick ticks, const std::vector<Resume>& resumes) {
    return sanction_of("ann", decisions, {ticks, resumes}).penalty_us;
  };
  CHECK(added_us(501, {{240}}) == 0);
  CHECK(added_us(900, {{240}, {720}}) == 0);
  CHECK(added_us(500, {{240}}) == 5'000'000);
  CHECK(added_us(900, {{240}, {480}}) == 5'000'000);
  CHECK(added_us(900, {{240}, {510}, {480}}) == 5'000'000);
  CHECK(sanction_of("bob", decisions, {}) == Sanction());
}

TEST_CASE("withdrawing a penalty that is in the frames takes it off again") {
  const std::vector<Decision> decisions{
      {.number = 1, .key = "ann", .penalty_us = 5'000'000, .event = PenaltyEvent{.tick = 500}},
      {.number = 2, .kind = DecisionKind::withdrawal, .key = "ann", .withdraws = 1}};
  CHECK(sanction_of("ann", decisions, {900}).penalty_us == -5'000'000);
  CHECK(sanction_of("ann", decisions, {400}).penalty_us == 0);
}

std::vector<Results> golden_results() {
  std::vector<Results> all;
  for (const auto& file : std::filesystem::directory_iterator(source_file("tests/golden"))) {
    if (file.path().extension() == ".replay") {
      all.push_back(must(replay_results(must(open_replay_file(file.path())))));
    }
  }
  REQUIRE(!all.empty());
  return all;
}

TEST_CASE("amending stored results gives the same text as amending those of the replay") {
  for (const Results& facts : golden_results()) {
    const Results stored = must(parse_results(bytes_of(results_json(facts)))).results;
    CHECK(results_json(stored) == results_json(facts));

    const Classified& winner = facts.classification.front();
    const std::vector<Decision> decisions{
        {.number = 1,
         .key = format_hex(facts.classification.back().driver.key),
         .penalty_us = 250'001},
        {.number = 2,
         .kind = DecisionKind::disqualification,
         .key = format_hex(winner.driver.key),
         .reason = "=1+1"}};
    const Results after = amended(facts, decisions);
    CHECK(results_json(amended(stored, decisions)) == results_json(after));
    CHECK(after.classification.back().standing.status == RaceStatus::disqualified);
    CHECK(results_csv(after, ResultsTable::decisions).find(",'=1+1,") != std::string::npos);
    for (std::size_t lap = 0; lap < facts.log.laps.size(); ++lap) {
      CHECK(after.classification[after.log.laps[lap].entry].driver ==
            facts.classification[facts.log.laps[lap].entry].driver);
    }
  }
}

TEST_CASE("the first release's results are read whole") {
  const std::string added = R"(,"resumes":[],"decisions":[],)"
                            R"("stops":[],"stints":[],"safety_cars":[],"weather":[]})"
                            "\n";
  std::size_t files = 0;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(source_file("tests/golden/v1"))) {
    if (file.path().filename() == "results.json") {
      const Bytes text = must(read_file(file.path(), 1 << 24));
      const StoredResults stored = must(parse_results(text));
      CHECK(results_json(stored.results, &stored.origin) ==
            std::string(text.begin(), text.end() - 2) + added);
      ++files;
    }
  }
  CHECK(files > 0);
}

}  // namespace
}  // namespace chicane::test
