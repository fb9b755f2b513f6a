// A session's files in the database. They are cut into pieces, so that no statement and no buffer
// grows with a file.
#pragma once

#include <map>

#include "server/database/transaction.hpp"
#include "shared/formats/replay/container.hpp"

namespace chicane {

// The names of the files there.
inline constexpr std::string_view shared_replay = "replay";
inline constexpr std::string_view shared_ghosts = "ghosts/";
inline constexpr std::string_view shared_results = "results/";
/// What the names of the results' files start with, after this many amendments.
std::string shared_edition(std::int64_t edition);

/// The size of each file, by its name.
using FileSizes = std::map<std::string, std::uint64_t>;

std::string file_sizes_json(const FileSizes& sizes);
/// Empty if it is damaged.
FileSizes parse_file_sizes(const std::string& json);

/// A file that cannot be read abandons the transaction.
void insert_pieces(Transaction& sql, const std::string& session, const std::string& file,
                   const ReplaySource& source);
/// Of every file whose name starts with `prefix`.
void delete_pieces(Transaction& sql, const std::string& session, std::string_view prefix);

/// `start` is 0, or the end of another piece. Empty if there is none.
Bytes select_piece(Transaction& sql, const std::string& session, const std::string& file,
                   std::uint64_t start);
Bytes select_whole_file(Transaction& sql, const std::string& session, const std::string& file);

}  // namespace chicane
