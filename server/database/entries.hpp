// What the store takes and gives. Keys and ids that come out of it are in hex.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/access/room_lock.hpp"
#include "server/copy_detection/input_trace.hpp"
#include "shared/base/bytes.hpp"
#include "shared/crypto/identity.hpp"
#include "shared/physics/world/world.hpp"
#include "shared/race/lap_timer.hpp"

namespace chicane {

/// Everything that makes two laps comparable.
struct BoardKey {
  std::string track_id;
  std::string car_id;
  std::int64_t revision = base_physics_revision;
  DamageMode damage = DamageMode::full;
  bool abs_allowed = true;
  bool tcs_allowed = true;

  bool operator==(const BoardKey&) const = default;
};

struct Board {
  BoardKey key;
  std::string track_name;
  std::string car_name;
  std::int64_t entries = 0;
  /// A live server has a room for it that the viewer may see.
  bool is_hosted = false;
};

/// A board, and one of the server's rooms that offers it.
struct HostedBoard {
  Board board;
  /// The room's name if it has a password, and otherwise empty.
  std::string lock;
};

/// A board has four of these, and ranks each on its own.
struct Ranking {
  bool witnessed = false;
  bool bot = false;

  /// As it is stored, which is also the order in which a board lists them.
  std::int64_t number() const { return (bot ? 2 : 0) + (witnessed ? 0 : 1); }
  static Ranking numbered(std::int64_t number) { return {number % 2 == 0, number >= 2}; }
};

/// A server that writes to the database.
struct Witness {
  std::string key;
  std::string name;
};

struct BoardEntry {
  /// From 1. There is none if the driver has a better lap in this ranking.
  std::optional<std::int64_t> rank;
  std::string name;
  std::string driver;
  Ranking ranking;
  Microseconds lap_us = 0;
  std::array<Microseconds, sector_count> sector_us{};
  Microseconds entered_us = 0;  // Since 1970, UTC.
  std::string ghost_id;
  std::string signer;
  bool touched_wall = false;
  /// Set in a locked room, or uploaded by its member.
  bool locked = false;
};

/// A lap that has been re-simulated.
struct ProvedLap {
  Board board;
  Identity driver;
  PublicKey signer{};
  /// Its signer says that it was driven in real time. That counts if the signer is a `Witness`.
  bool live = false;
  Lap lap;
  Microseconds entered_us = 0;
  std::string ghost_id;
  Bytes file;
  bool touched_wall = false;
  DrivenLap driven;
  /// Only those who may read what this room stores will see the lap.
  std::optional<LockedRoom> lock;
};

/// A stored lap whose inputs an upload follows.
struct CopiedLap {
  std::string ghost_id;
  /// An admin has removed it.
  bool removed = false;
  /// There is none if it was removed, or if the uploader may not see it.
  std::optional<BoardEntry> entry;
  // Of the stretch, from the start of the upload's lap.
  Microseconds from_us = 0;
  Microseconds to_us = 0;
};

/// Why an upload is refused. Several may hold at once.
struct Objections {
  std::optional<CopiedLap> copy_of;
  /// This very ghost has been removed; or it is there, and hidden from the uploader.
  bool removed = false;
  bool hidden = false;
  bool name_taken = false;
  bool too_many_names = false;
  /// The driver has all the laps that are kept, and each is at least as fast.
  bool too_slow = false;
  bool store_full = false;

  bool any() const {
    return copy_of || removed || hidden || name_taken || too_many_names || too_slow || store_full;
  }
};

struct LapReceipt {
  /// There is none if it was refused, or is a live lap that was removed or is too slow to keep.
  std::optional<BoardEntry> entry;
  bool is_new = false;
  Objections objections;
};

struct PageQuery {
  BoardKey board;
  // Each of these, if it is set, leaves out the other entries.
  std::optional<bool> witnessed;
  std::optional<bool> bot;
  std::optional<std::string> name;
  std::int64_t offset = 0;
  std::int64_t limit = 100;
};

struct RemovedLaps {
  std::int64_t count = 0;
  PublicKey driver{};
};

struct BoardPage {
  std::vector<BoardEntry> entries;
  /// On all the pages of the query.
  std::int64_t total = 0;
};

}  // namespace chicane
