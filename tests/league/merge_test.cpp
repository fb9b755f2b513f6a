#include "server/league/ledger_merge.hpp"
#include "tests/league/paper_season.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

std::vector<std::string> lines_of(const PaperSeason& paper) {
  std::vector<std::string> lines;
  std::ranges::transform(paper.entries, std::back_inserter(lines),
                         [](const nlohmann::json& entry) { return entry.dump(); });
  return lines;
}

std::vector<std::string> lines_of(const StoredLedger& stored) {
  std::vector<std::string> lines;
  std::ranges::transform(stored.lines, std::back_inserter(lines), [](auto& line) { return *line; });
  return lines;
}

Result<MergedLedger> merge_with(const PaperSeason& own, const std::vector<std::string>& shared) {
  StoredLedger stored{Ledger("league")};
  for (const std::string& line : lines_of(own)) {
    must(stored.add(line));
  }
  return merge_ledger(stored, 0, shared, own.key);
}

SeasonEntry numbered_entry(std::uint8_t seed, const std::string& name, int number) {
  return {format_hex(KeyPair(KeySeed{seed}).public_key()), name, number};
}

}  // namespace

TEST_CASE("entries that the database lacks follow its own, once, and a withdrawal keeps its aim") {
  PaperSeason own(cup_rules(2, {10, 6}));
  own.race(1, {"Ann", "Bob"});
  PaperSeason shared = own;
  own.record(Decision{.kind = DecisionKind::withdrawal,
                      .session_id = "race-1",
                      .key = "Ann",
                      .withdraws = own.disqualify("race-1", "Ann")});
  shared.disqualify("race-1", "Bob");

  const MergedLedger merged = must(merge_with(own, lines_of(shared)));
  const Ledger& ledger = merged.stored.ledger;
  CHECK(merged.kept_lines == 2);
  CHECK(ledger.decisions_on("race-1").back().withdraws == 4);
  CHECK(PaperSeason::text_of(points_tables(ledger, ledger.seasons()[0]).drivers) ==
        "1 Ann 10, 2 Bob 0");
  // As when a backup of the data folder comes after the folder itself.
  CHECK(must(merge_with(own, lines_of(merged.stored))).stored.ledger.head() == ledger.head());
}

TEST_CASE(
    "of two races for one round the first that is delivered counts, unless an admin recounts") {
  PaperSeason own(cup_rules(2, {10, 6}));
  PaperSeason shared = own;
  own.race(1, {"Ann", "Bob"});
  shared.race(1, {"Bob", "Ann"});
  const auto winner = [&] {
    const MergedLedger merged = must(merge_with(own, lines_of(shared)));
    CHECK(merged.warnings.size() == 1);
    return merged.stored.ledger.seasons()[0]
        .record_of(1)
        .counted(SessionKind::race)
        ->drivers[0]
        .name;
  };
  CHECK(winner() == "Bob");
  own.race(1, {"Cyd"});
  CHECK(winner() == "Cyd");
}

TEST_CASE("an entry loses a number that another server has given away") {
  ChampionshipRules rules = cup_rules(1, {10});
  rules.cars = {"gt"};
  PaperSeason own(rules);
  PaperSeason shared = own;
  own.record(statement::Enter{"cup", numbered_entry(2, "Ann", 7)});
  shared.record(statement::Enter{"cup", numbered_entry(3, "Bob", 7)});
  const MergedLedger merged = must(merge_with(own, lines_of(shared)));
  CHECK(merged.stored.ledger.seasons()[0].entries ==
        std::vector{numbered_entry(3, "Bob", 7), numbered_entry(2, "Ann", 0)});
}

TEST_CASE("seasons that two servers found alike in one second are not one") {
  PaperSeason own(cup_rules(2, {10, 6}));
  PaperSeason shared = own;
  shared.key = KeyPair(KeySeed{2});
  shared.ledger = Ledger("league");
  shared.entries.clear();
  shared.record(cup_rules(2, {10, 6}));
  shared.race(1, {"Bob"});
  own.enter("Ann", "");
  CHECK(!merge_with(own, lines_of(shared)));
}

TEST_CASE("two seasons of one name are refused, unless one has not begun") {
  PaperSeason own(cup_rules(2, {10, 6}));
  PaperSeason shared(cup_rules(2, {25, 18}));
  shared.race(1, {"Bob"});
  CHECK(lines_of(must(merge_with(own, lines_of(shared))).stored) == lines_of(shared));
  own.race(1, {"Ann"});
  const Result<MergedLedger> refused = merge_with(own, lines_of(shared));
  REQUIRE(!refused);
  CHECK(refused.error().message == Contains("different seasons"));
}

}  // namespace chicane::test
