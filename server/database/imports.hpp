// The SQL that takes a leaderboard.db into a shared database. Each transaction that writes is a
// writer's, and so the only one.
#pragma once

#include "server/database/leaderboard_file.hpp"

namespace chicane {

struct ImportProgress {
  std::int64_t last_trace = 0;
  bool is_whole = false;
};

ImportProgress find_import(Transaction& sql, const std::string& file_id);

// These two give how many were new. A name that has an owner keeps it.
std::int64_t import_witnesses(Transaction& sql, std::span<const Witness> witnesses);
std::int64_t import_names(Transaction& sql, std::span<const OwnedName> names);

/// Stores the laps together with the progress, so that none is taken twice. With no laps, the
/// import is whole. It gives a remark on each lap that did not stay as it was.
std::vector<std::string> import_laps(Transaction& sql, const std::string& file_id,
                                     std::span<const FiledLap> laps);

}  // namespace chicane
