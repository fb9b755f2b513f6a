#include "shared/formats/league/signed_request.hpp"
#include "tests/league/paper_season.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

PaperSeason disputed_season() {
  PaperSeason cup(cup_rules(2, {10, 6}));
  cup.enter("Zo\u00eb \"=1+1\"", "");
  cup.race(1, {"Ann", "Bob"});
  cup.disqualify("race-1", "Ann");
  cup.race(2, {"Ann", "Bob"});
  return cup;
}

Result<Ledger> read_entries(const std::vector<nlohmann::json>& entries) {
  Ledger ledger("league");
  for (const nlohmann::json& entry : entries) {
    CHICANE_TRY(ledger.add(nlohmann::json::parse(entry.dump(1))));
  }
  return ledger;
}

TEST_CASE("a ledger that is read back has the same head, and gives the same table") {
  const PaperSeason cup = disputed_season();
  const Ledger read = must(read_entries(cup.entries));
  CHECK(read.head() == cup.ledger.head());
  CHECK(PaperSeason::text_of(points_tables(read, read.seasons().front()).drivers) ==
        "1 Bob 16, 2 Ann 10, 3 Zo\u00eb \"=1+1\" 0");
}

TEST_CASE("a change to any value of any entry is noticed") {
  const PaperSeason cup = disputed_season();
  for (std::size_t entry = 0; entry < cup.entries.size(); ++entry) {
    const nlohmann::json values = cup.entries[entry].flatten();
    for (const auto& [path, value] : values.items()) {
      CAPTURE(path);
      std::vector<nlohmann::json> changed = cup.entries;
      changed[entry][nlohmann::json::json_pointer(path)] =
          value.is_number() ? nlohmann::json(value.get<std::int64_t>() + 1) : nlohmann::json("x");
      CHECK_FALSE(read_entries(changed));
    }
  }
}

TEST_CASE("an entry that is left out breaks the chain, or at its end the signed head") {
  const PaperSeason cup = disputed_season();
  const std::string signature = cup.ledger.sign_head("ab", cup.key);
  CHECK(cup.ledger.is_head_signed_by(cup.key.public_key(), "ab", signature));
  CHECK_FALSE(cup.ledger.is_head_signed_by(cup.key.public_key(), "cd", signature));
  for (std::ptrdiff_t omitted = 0; omitted < std::ssize(cup.entries); ++omitted) {
    std::vector<nlohmann::json> rest = cup.entries;
    rest.erase(rest.begin() + omitted);
    const Result<Ledger> read = read_entries(rest);
    CHECK(static_cast<bool>(read) == (omitted == std::ssize(rest)));
    CHECK_FALSE((read && read->is_head_signed_by(cup.key.public_key(), "ab", signature)));
  }
}

TEST_CASE("a well-signed entry that makes no sense is refused, and changes nothing") {
  PaperSeason cup(cup_rules(1, {10}));
  const auto refusal = [&](const Statement& statement) {
    return cup.ledger.add(cup.ledger.sign(statement, cup.key, "")).error().message;
  };
  CHECK(refusal(statement::Start{{"other", 1}}) == Contains("no rules on record"));
  CHECK(refusal(statement::Start{{"cup", 65}}) == Contains("round is not from 1 to 64"));
  CHECK(refusal(Decision{.penalty_us = max_decided_penalty_us + 1}) == Contains("penalty_us"));
  CHECK(refusal(ChampionshipRules{.rounds = {{}}}) == Contains("out of range"));
  CHECK(cup.ledger.length() == 1);
}

TEST_CASE("a driver's request holds only for its purpose, and names the key that signed it") {
  const KeyPair driver(KeySeed{2});
  const std::string body =
      sign_request(sign_up_purpose, {{"name", "Ann"}, {"key", "theirs"}}, driver);
  const std::string key = must(open_request(sign_up_purpose, bytes_of(body))).at("key");
  CHECK(must(parse_public_key(key)) == driver.public_key());
  CHECK_FALSE(open_request(report_purpose, bytes_of(body)));
  CHECK_FALSE(open_request(sign_up_purpose,
                           bytes_of(std::string(body).replace(body.find("Ann"), 3, "Bob"))));
}

}  // namespace
}  // namespace chicane::test
