#include "server/league/season_config.hpp"

#include "server/league/entry_rules.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// A round is known by its number, so those that have been raced must keep their places.
Status check_raced_rounds(const Season& season, const ChampionshipRules& rules,
                          std::span<const Fixture> running) {
  for (std::uint32_t round = 1; round <= season.rules.rounds.size(); ++round) {
    const RoundRecord& record = season.record_of(round);
    const bool is_running = std::ranges::any_of(running, [&](const Fixture& fixture) {
      return fixture.championship == rules.name && fixture.round == round;
    });
    const bool is_raced = record.counted(SessionKind::qualifying) != nullptr ||
                          record.counted(SessionKind::race) != nullptr;
    const bool is_gone = round > rules.rounds.size();
    const std::string& track = season.rules_of(round).track;
    if (is_gone ? is_running || !record.settled.empty()
                : (is_running || is_raced) && rules.rounds[round - 1].track != track) {
      return fail(
          "round {} {} on {}; expected it to stay in its place, on that track. For a new "
          "season, give the championship a new name",
          round, is_running ? "is under way" : "is on record", excerpt(track));
    }
  }
  return {};
}

Status add_entry_changes(const ChampionshipSettings& wanted, std::span<const SeasonEntry> recorded,
                         std::vector<Statement>& statements) {
  std::vector<SeasonEntry> everybody = wanted.entries;
  for (const SeasonEntry& entry : recorded) {
    if (find_entry(wanted.entries, entry.key) != nullptr) {
      continue;
    }
    if (entry.configured) {
      statements.emplace_back(statement::RemoveEntry{wanted.rules.name, entry.key});
    } else {
      const Result<SeasonEntry> fitted =
          within(fmt::format("the entry of {}, which an admin made", excerpt(entry.name)),
                 completed_entry(wanted.rules, everybody, entry));
      CHICANE_TRY(fitted);
      everybody.push_back(*fitted);
    }
  }
  for (const SeasonEntry& entry : everybody) {
    if (const SeasonEntry* known = find_entry(recorded, entry.key); !known || *known != entry) {
      statements.emplace_back(statement::Enter{wanted.rules.name, entry});
    }
  }
  return {};
}

Status add_changes(const std::string& room, const ChampionshipSettings& wanted,
                   const Ledgers& ledgers, std::span<const Fixture> running,
                   std::vector<Statement>& statements) {
  const Season fresh;
  const Season* recorded = &fresh;
  for (const auto& [host, stored] : ledgers) {
    if (const Season* season = stored->ledger.find_season(wanted.rules.name)) {
      if (host != room) {
        return fail("it is on record in the room '{}'; expected that room, or a new name", host);
      }
      recorded = season;
    }
  }
  CHICANE_TRY(check_raced_rounds(*recorded, wanted.rules, running));
  if (recorded->rules != wanted.rules) {
    statements.emplace_back(wanted.rules);
  }
  return add_entry_changes(wanted, recorded->entries, statements);
}

}  // namespace

Result<std::vector<Statement>> statements_for(const std::string& room,
                                              const ChampionshipSettings& wanted,
                                              const Ledgers& ledgers,
                                              std::span<const Fixture> running) {
  std::vector<Statement> statements;
  CHICANE_TRY(within(fmt::format("championship '{}'", wanted.rules.name),
                     add_changes(room, wanted, ledgers, running, statements)));
  return statements;
}

Result<std::vector<Statement>> statements_for(const RoomSettings& room, const Ledgers& ledgers,
                                              std::span<const Fixture> running) {
  std::vector<Statement> all;
  for (const ChampionshipSettings& wanted : room.championships) {
    const auto statements = statements_for(room.name, wanted, ledgers, running);
    CHICANE_TRY(statements);
    std::ranges::copy(*statements, std::back_inserter(all));
  }
  return all;
}

}  // namespace chicane
