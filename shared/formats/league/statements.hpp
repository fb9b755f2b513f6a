// What a server can put on record in a room's ledger. docs/ledger.md gives the JSON of each.
#pragma once

#include <variant>

#include <nlohmann/json_fwd.hpp>

#include "shared/formats/league/season.hpp"

namespace chicane {
namespace statement {

/// It takes the place of any entry with the same key.
struct Enter {
  std::string championship;
  SeasonEntry entry;
};

struct RemoveEntry {
  std::string championship;
  std::string key;
};

struct SetGrid {
  Fixture fixture;
  std::vector<std::string> keys;
};

struct Start {
  Fixture fixture;
  std::string id;
};

/// A later one for the same fixture takes its place.
struct Settle {
  Fixture fixture;
  std::optional<CountedSession> counted;  // None if it was skipped.
};

}  // namespace statement

using Statement = std::variant<ChampionshipRules, statement::Enter, statement::RemoveEntry,
                               statement::SetGrid, statement::Start, statement::Settle, Decision>;

/// An object with a `kind`. It holds no fractions, so every reader writes it out alike.
nlohmann::json statement_json(const Statement& statement);

/// Takes JSON from outside. Numbers come out in range.
Result<Statement> read_statement(const nlohmann::json& json);

}  // namespace chicane
