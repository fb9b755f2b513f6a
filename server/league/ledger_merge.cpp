#include "server/league/ledger_merge.hpp"

#include "server/league/entry_rules.hpp"

namespace chicane {
namespace {

struct ChainedEntry {
  std::uint64_t number = 0;
  std::string time_utc;
  std::string signer;
  Statement statement;
  /// A settlement that takes the place of an earlier one, as only an admin's does.
  bool is_recount = false;
};

/// A ledger, and its entries from where the two copies part.
struct LedgerBranch {
  StoredLedger stored;
  std::vector<ChainedEntry> entries;

  Status add(const std::string& line) {
    const nlohmann::json json = nlohmann::json::parse(line, nullptr, false);
    const Result<Statement> said =
        read_statement(json.is_object() ? json.value("statement", json) : json);
    const auto* settle = said ? std::get_if<statement::Settle>(&*said) : nullptr;
    const bool is_recount = settle != nullptr && is_settled(stored.ledger, settle->fixture);
    const std::uint64_t number = stored.ledger.length() + 1;
    const Result<Statement> added = within(fmt::format("entry {}", number), stored.add(line));
    CHICANE_TRY(added);
    entries.push_back({number, json.at("time_utc"), json.at("signer"), *added, is_recount});
    return {};
  }
};

/// Empty for a decision.
std::string championship_in(const Statement& statement) {
  const auto* rules = std::get_if<ChampionshipRules>(&statement);
  return rules != nullptr ? rules->name : statement_json(statement).value("championship", "");
}

/// All that it has on record came from a config.
bool is_unbegun(const Season& season) {
  return std::ranges::all_of(season.entries, &SeasonEntry::configured) &&
         std::ranges::all_of(season.records, [](const RoundRecord& record) {
           return record.started.empty() && record.settled.empty() && !record.grid;
         });
}

class Rechaining {
 public:
  Rechaining(const Ledger& common, const LedgerBranch& own, std::vector<ChainedEntry> theirs,
             const KeyPair& key, MergedLedger& merged)
      : own_(&own.stored.ledger), theirs_(std::move(theirs)), key_(&key), merged_(&merged) {
    for (const Season& season : own_->seasons()) {
      const std::string& name = season.rules.name;
      if (common.find_season(name) == nullptr && merged.stored.ledger.find_season(name)) {
        founded_twice_.insert(name);
      }
    }
  }

  Status add(ChainedEntry entry) {
    if (auto* decision = std::get_if<Decision>(&entry.statement);
        decision != nullptr && numbers_.contains(decision->withdraws)) {
      decision->withdraws = numbers_.at(decision->withdraws);
    }
    const std::string championship = championship_in(entry.statement);
    const bool is_founding = founded_twice_.erase(championship) > 0;
    if (take_twin(entry, is_founding)) {
      return {};
    }
    if (is_founding) {
      CHICANE_TRY(choose_season(championship));
    }
    if (superseded_.contains(championship) || !make_fit(entry)) {
      return {};
    }
    StoredLedger& stored = merged_->stored;
    const Result<Statement> added =
        stored.add(stored.ledger.sign(entry.statement, *key_, entry.time_utc).dump());
    CHICANE_TRY(added);
    numbers_[entry.number] = stored.ledger.length();
    if (const auto* decision = std::get_if<Decision>(&*added)) {
      merged_->renumbered.push_back(*decision);
    }
    return {};
  }

 private:
  /// The database has the entry already if a copy of this data folder has delivered it. But two
  /// servers with one config may well have founded a season each in the same second.
  bool take_twin(const ChainedEntry& entry, bool is_founding) {
    const auto twin = std::ranges::find_if(theirs_, [&](const ChainedEntry& other) {
      return other.time_utc == entry.time_utc && (!is_founding || other.signer == entry.signer) &&
             statement_json(other.statement) == statement_json(entry.statement);
    });
    if (twin == theirs_.end()) {
      return false;
    }
    numbers_[entry.number] = twin->number;
    theirs_.erase(twin);
    return true;
  }

  /// A season that has not begun has nothing to lose, so it gives way.
  Status choose_season(const std::string& name) {
    const Season& own = *own_->find_season(name);
    const Season& theirs = *merged_->stored.ledger.find_season(name);
    if (is_unbegun(own)) {
      superseded_.insert(name);
    } else if (!is_unbegun(theirs) || theirs.rules != own.rules) {
      return two_seasons_called(name);
    }
    return {};
  }

  /// False if it is left out.
  bool make_fit(ChainedEntry& entry) {
    const Ledger& ledger = merged_->stored.ledger;
    if (const auto* settle = std::get_if<statement::Settle>(&entry.statement);
        settle != nullptr && !entry.is_recount && is_settled(ledger, settle->fixture)) {
      const auto& [championship, round, session] = settle->fixture;
      merged_->raced_twice.insert(championship);
      merged_->warnings.push_back(fmt::format(
          "another server has settled the {} of round {} of {}, so {} does not count",
          name_of(session), round, championship, settle->counted ? settle->counted->id : "a skip"));
      return false;
    }
    auto* enter = std::get_if<statement::Enter>(&entry.statement);
    return enter == nullptr || make_fit(*ledger.find_season(enter->championship), enter->entry);
  }

  /// Another server may have given the name or the number away.
  bool make_fit(const Season& season, SeasonEntry& entry) {
    const Result<SeasonEntry> whole = completed_entry(season.rules, season.entries, entry);
    if (whole || entry.configured) {
      return true;
    }
    entry.number = 0;
    const bool fits = static_cast<bool>(completed_entry(season.rules, season.entries, entry));
    merged_->warnings.push_back(
        fmt::format("{} is entered in {} {}: {}", entry.name, season.rules.name,
                    fits ? "without a number" : "no more", whole.error().message));
    return fits;
  }

  const Ledger* own_;
  std::vector<ChainedEntry> theirs_;
  const KeyPair* key_;
  MergedLedger* merged_;
  std::map<std::uint64_t, std::uint64_t> numbers_;  // From the old to the new.
  std::set<std::string> founded_twice_;
  std::set<std::string> superseded_;
};

Result<StoredLedger> first_lines_of(const StoredLedger& whole, std::size_t count) {
  if (count == whole.lines.size()) {
    return whole;
  }
  StoredLedger start{Ledger(whole.ledger.room())};
  for (const auto& line : std::span(whole.lines).first(count)) {
    CHICANE_TRY(start.add(*line));
  }
  return start;
}

}  // namespace

bool is_settled(const Ledger& ledger, const Fixture& fixture) {
  const Season* season = ledger.find_season(fixture.championship);
  return season != nullptr && season->record_of(fixture.round).settled.contains(fixture.session);
}

Error two_seasons_called(std::string_view name) {
  return fail(
      "the database and this data folder each have a championship called '{}', and they are "
      "different seasons, which are never merged. Run this folder with another database, or move "
      "the room's file out of its folder ledgers",
      name);
}

Result<MergedLedger> merge_ledger(const StoredLedger& own, std::size_t skipped,
                                  std::span<const std::string> shared, const KeyPair& key) {
  std::size_t kept = skipped;
  for (; !shared.empty() && kept < own.lines.size() && *own.lines[kept] == shared.front(); ++kept) {
    shared = shared.subspan(1);
  }
  if (shared.empty()) {
    return MergedLedger{own, own.lines.size()};
  }
  const Result<StoredLedger> common = first_lines_of(own, kept);
  CHICANE_TRY(common);
  LedgerBranch theirs{*common};
  for (const std::string& line : shared) {
    if (const Status added = theirs.add(line); !added) {
      return fail("{}. Restore the database from a backup", added.error().message);
    }
  }
  LedgerBranch ours{*common};
  for (const auto& line : std::span(own.lines).subspan(kept)) {
    CHICANE_TRY(ours.add(*line));
  }
  MergedLedger merged{std::move(theirs.stored), kept};
  for (const ChainedEntry& entry : theirs.entries) {
    if (const auto* decision = std::get_if<Decision>(&entry.statement)) {
      merged.new_decisions.push_back(*decision);
    }
  }
  Rechaining rechaining(common->ledger, ours, std::move(theirs.entries), key, merged);
  for (const ChainedEntry& entry : ours.entries) {
    CHICANE_TRY(rechaining.add(entry));
  }
  return merged;
}

}  // namespace chicane
