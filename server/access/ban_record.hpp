// shared-bans.json in the data folder: what a server knows of the shared bans. With it, a server
// enforces them while the database is away, and tells an edit of its file from a stale file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "shared/base/result.hpp"

namespace chicane {

/// The latest word on a key or an address. A lifted ban is kept, so that nothing older revives it.
struct BanChange {
  std::string target;  // See `BanFile::target_of`.
  std::string comment;
  bool is_lifted = false;
  /// Since 1970. It is 0 for a line of unknown age, which loses to any other change.
  std::int64_t changed_us = 0;

  bool operator==(const BanChange&) const = default;
};

struct KnownBan {
  BanChange change;
  bool is_delivered = false;

  bool operator==(const KnownBan&) const = default;
};

/// For each target, the comment of each line that names it.
using BanFileLines = std::map<std::string, std::vector<std::string>>;

struct BanRecord {
  std::map<std::string, KnownBan> known;  // By target.
  /// The file of bans, when it was last read.
  BanFileLines lines;

  bool operator==(const BanRecord&) const = default;
};

/// A file that is missing gives an empty record.
Result<BanRecord> load_ban_record(const std::filesystem::path& data);
Status save_ban_record(const std::filesystem::path& data, const BanRecord& record);

}  // namespace chicane
