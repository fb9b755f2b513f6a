// A server's leaderboard, as the commands see it.
#pragma once

#include <string>
#include <vector>

#include "client/cli/server_api.hpp"

namespace chicane {

/// The flags that choose boards and entries. An empty one chooses all.
struct BoardChoice {
  std::string track;
  std::string car;
  std::string damage;
  std::string abs;
  std::string tcs;
  std::string provenance;
  std::string drivers;
  std::string name;
};

void add_board_flags(Command& command, BoardChoice& choice);

struct ListedBoard {
  std::string track;
  std::string track_id;
  std::string car;
  std::string car_id;
  std::string damage;
  bool abs_allowed = true;
  bool tcs_allowed = true;
  std::uint32_t physics_revision = 0;
  bool hosted = false;

  /// Its names, the starts of its ids, and its settings. It is printable.
  std::string title() const;
};

struct ListedEntry {
  std::optional<std::int64_t> rank;
  std::string name;
  double lap_s = 0;
  std::string provenance;
  bool bot = false;
  std::string ghost_id;
  std::string key;
  std::string signer;
  std::vector<double> sectors_s;
  bool touched_wall = false;
  bool locked = false;

  bool operator==(const ListedEntry&) const = default;

  /// `witnessed`, `offline bots` and so on. It is printable.
  std::string ranking() const;
};

struct ListedPage {
  std::vector<ListedEntry> entries;
  std::int64_t total = 0;
  Json json;
};

/// Those that fit the choice. If it names a track, a car or a setting, there is at least one.
std::vector<ListedBoard> fetch_boards(ServerApi& server, const BoardChoice& choice);

ListedPage fetch_page(ServerApi& server, const BoardChoice& choice, const ListedBoard& board,
                      int offset, int limit);

struct ListedLap {
  ListedBoard board;
  ListedEntry entry;
};

/// Any lap that is kept, also one that its driver has beaten.
ListedLap fetch_lap(ServerApi& server, const std::string& ghost_id);

/// Reads an entry, such as the answer to an upload, for `read_answer`.
ListedEntry listed_entry(const Json& json);

}  // namespace chicane
