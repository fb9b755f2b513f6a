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

/// It never changes. Appending gives another.
struct StoredLedger {
  Ledger ledger;
  std::vector<std::shared_ptr<const std::string>> lines;  // Without their ends.
  std::uint64_t bytes = 0;
  std::vector<ShownChampionship> championships;  // In the order of the seasons.
};

/// By room.
using Ledgers = std::map<std::string, std::shared_ptr<const StoredLedger>, std::less<>>;

/// It passes over a last line that a crash cut short. Any other damage is an error, because every
/// table would be wrong.
Result<Ledgers> load_ledgers(const std::filesystem::path& data);

/// When it returns, the statements are signed and on the disk. Decisions among them have their
/// numbers then.
Result<std::shared_ptr<const StoredLedger>> append_to_ledger(const std::filesystem::path& data,
                                                             StoredLedger stored,
                                                             std::span<Statement> statements,
                                                             const KeyPair& key);

}  // namespace chicane
