// The rooms' ledgers in the data folder: ledgers/ROOM.jsonl, with an entry on each line.
#pragma once

#include <filesystem>

#include <nlohmann/json.hpp>

#include "shared/formats/league/ledger.hpp"
#include "shared/net/transport.hpp"

namespace chicane {

/// A championship as the API shows it. It is made once for each change, and not for each request.
struct ShownChampionship {
  nlohmann::ordered_json json;
  SharedBytes text;
};

/// Once it is stored it never changes. Appending gives another.
struct StoredLedger {
  Ledger ledger;
  std::vector<std::shared_ptr<const std::string>> lines;  // Without their ends.
  std::uint64_t bytes = 0;
  std::vector<ShownChampionship> championships;  // In the order of the seasons.

  // These change only the memory. After an error it is fit only to be dropped.
  Result<Statement> add(std::string line);
  /// Decisions among the statements have their numbers afterwards.
  Status sign_and_add(std::span<Statement> statements, const KeyPair& key);
};

/// By room.
using Ledgers = std::map<std::string, std::shared_ptr<const StoredLedger>, std::less<>>;

/// A copy, which is empty for a room that has none.
StoredLedger ledger_of(const Ledgers& ledgers, const std::string& room);

/// It passes over a last line that a crash cut short. Any other damage is an error, because every
/// table would be wrong.
Result<Ledgers> load_ledgers(const std::filesystem::path& data);

/// Puts `next` on the disk in place of `before`, with which it has its first `kept_lines` in
/// common. If `before` has more lines than those, its file is kept under another name.
Result<std::shared_ptr<const StoredLedger>> store_ledger(const std::filesystem::path& data,
                                                         const StoredLedger& before,
                                                         StoredLedger next, std::size_t kept_lines);

}  // namespace chicane
