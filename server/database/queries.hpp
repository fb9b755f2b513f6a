// The SQL that reads the leaderboard.
#pragma once

#include "server/database/entries.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

/// Its row's id, or 0.
std::int64_t find_board_row(Transaction& sql, const BoardKey& key);

Board read_board(Transaction& sql, std::int64_t row);

std::vector<Witness> list_witnesses(Transaction& sql);

// The rest know only of the laps that the viewer may see, and rank among those.

/// Those that have such a lap, or that a room offers which the viewer may see.
std::vector<Board> list_boards(Transaction& sql, const Viewer& viewer);
BoardPage read_page(Transaction& sql, const PageQuery& query, const Viewer& viewer);

/// Where an upload to a board would go, among the rooms of all live servers.
struct UploadPlace {
  /// By a room that the uploader may see.
  bool is_hosted = false;
  /// By an open room, or by one that the uploader is a member of.
  bool is_allowed = false;
  std::optional<LockedRoom> lock;
  /// If it is not hosted: whether any room has a password, whatever its boards.
  bool has_locked_rooms = false;
};

/// A room that the uploader is a member of comes before an open one, and then the server's own.
UploadPlace find_upload_place(Transaction& sql, const BoardKey& board, const Viewer& uploader,
                              const std::string& server_id);

struct FoundLap {
  BoardKey board;
  BoardEntry entry;
};

std::optional<FoundLap> find_lap(Transaction& sql, const std::string& ghost_id,
                                 const Viewer& viewer);

/// The laps that are listed for a key: its best in each ranking of each board.
std::vector<FoundLap> find_best_laps(Transaction& sql, const std::string& driver,
                                     const Viewer& viewer);

/// The name on the key's latest lap. A bot's lap counts only if the key has no other.
std::optional<std::string> find_listed_name(Transaction& sql, const std::string& driver,
                                            const Viewer& viewer);

struct GhostFile {
  std::string bytes;
  bool locked = false;
};

std::optional<GhostFile> find_ghost_file(Transaction& sql, const std::string& ghost_id,
                                         const Viewer& viewer);

}  // namespace chicane
