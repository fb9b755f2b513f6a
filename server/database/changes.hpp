// The SQL that changes the leaderboard. Each transaction here is a writer's, and so the only one.
#pragma once

#include "server/database/entries.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

/// Of a driver's laps in one ranking, for one audience, this many of the best are kept.
inline constexpr std::int64_t max_laps_kept = 100;

/// No upload gives a key more names than this.
inline constexpr std::int64_t max_names_of_key = 100;

/// Gives its row's id, also if it was there.
std::int64_t add_board(Transaction& sql, const Board& board);

/// Never refuses. Adding a lap again changes nothing, even if it has been removed. The receipt is
/// as a stranger would see it.
LapReceipt add_live_lap(Transaction& sql, const ProvedLap& lap);

/// `max_stored_bytes` bounds the ghosts of all uploads together.
LapReceipt add_uploaded_lap(Transaction& sql, const ProvedLap& lap, const Viewer& uploader,
                            std::int64_t max_stored_bytes);

struct ImportedPlace {
  std::int64_t ranking = 0;
  std::int64_t audience = 0;
  std::int64_t upload_bytes = 0;
};

/// For a lap that another database has checked, once its trace is stored.
void add_imported_lap(Transaction& sql, const ProvedLap& lap, const ImportedPlace& place);

/// Of the driver with this name, or this key in hex. It frees the driver's names.
RemovedLaps remove_laps_of(Transaction& sql, const std::string& driver);
RemovedLaps remove_lap(Transaction& sql, const std::string& ghost_id);

/// Lets a lap that was removed, or one that follows it, be entered again. False if there is none.
bool readmit_lap(Transaction& sql, const std::string& ghost_id);

// A lap from before schema 2 has no trace, and nobody knows yet whether it touched a wall.

struct UnexaminedLap {
  std::string ghost_id;
  std::string file;
};

/// Some of them, drivers' bests first. With a track's id, only those on that track. It only reads.
std::vector<UnexaminedLap> list_unexamined(Transaction& sql, const std::string& track_id);

/// Without a proof, since its file is damaged, the lap stays as it is.
bool record_examination(Transaction& sql, const std::string& ghost_id, const ProvedLap* proof);

}  // namespace chicane
