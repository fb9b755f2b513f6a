#include "server/database/changes.hpp"

#include "server/database/audiences.hpp"
#include "server/database/names.hpp"
#include "server/database/queries.hpp"
#include "server/database/traces.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::int64_t unexamined_at_once = 8;

/// One driver in one ranking of one board, for one audience.
struct Contender {
  std::string driver;
  std::int64_t board = 0;
  std::int64_t ranking = 0;
  std::int64_t audience = everybody;
};

constexpr std::string_view is_contenders =
    "driver = $1 AND board = $2 AND ranking = $3 AND audience = $4";

SqlRows run_for(Transaction& sql, const Contender& who, const std::string& statement) {
  return sql.run(statement, {who.driver, who.board, who.ranking, who.audience});
}

struct KeptLap {
  std::string ghost_id;
  bool touched_wall = false;
  Microseconds lap_us = 0;
};

Contender contender_of(Transaction& sql, const ProvedLap& lap) {
  const bool witnessed =
      lap.live && sql.text("SELECT key FROM servers WHERE key = $1", {format_hex(lap.signer)});
  return {.driver = format_hex(lap.driver.key),
          .board = add_board(sql, lap.board),
          .ranking = Ranking{witnessed, lap.driver.bot}.number(),
          .audience = audience_in(sql, lap.lock)};
}

/// Those who have a lap whose `column` has this value.
std::vector<Contender> contenders_with(Transaction& sql, std::string_view column,
                                       const std::string& value) {
  std::vector<Contender> contenders;
  for (const SqlRow& row : sql.run(
           fmt::format("SELECT DISTINCT driver, board, ranking, audience FROM laps WHERE {} = $1",
                       column),
           {value})) {
    contenders.push_back({row[0], sql_number(row[1]), sql_number(row[2]), sql_number(row[3])});
  }
  return contenders;
}

/// The best comes first.
std::vector<KeptLap> laps_of(Transaction& sql, const Contender& who) {
  std::vector<KeptLap> laps;
  for (const SqlRow& row :
       run_for(sql, who,
               fmt::format(R"(SELECT ghost_id, touched_wall, lap_us FROM laps WHERE {}
                              ORDER BY touched_wall, lap_us, entered_us, id)",
                           is_contenders))) {
    laps.push_back({row[0], sql_number(row[1]) != 0, sql_number(row[2])});
  }
  return laps;
}

/// Runs `change` on the contenders' laps, and keeps their bests and the sizes of rankings in step.
template <class Change>
void rerank(Transaction& sql, std::span<const Contender> contenders, Change change) {
  const auto count = [&](const Contender& who, std::int64_t drivers) {
    if (drivers != 0) {
      sql.run(R"(INSERT INTO rankings VALUES ($1, $2, $3, $4) ON CONFLICT (board, ranking, audience)
                 DO UPDATE SET drivers = rankings.drivers + $4)",
              {who.board, who.ranking, who.audience, drivers});
    }
  };
  for (const Contender& who : contenders) {
    count(who,
          -std::ssize(run_for(
              sql, who, fmt::format("DELETE FROM bests WHERE {} RETURNING lap", is_contenders))));
  }
  change();
  for (const Contender& who : contenders) {
    count(who, std::ssize(run_for(sql, who,
                                  fmt::format(
                                      R"(INSERT INTO bests
           SELECT id, board, ranking, audience, driver, touched_wall, lap_us, entered_us FROM laps
           WHERE {} ORDER BY touched_wall, lap_us, entered_us, id LIMIT 1 RETURNING lap)",
                                      is_contenders))));
  }
}

/// Those whose `column` has this value, with their ghosts. Their traces stay. Gives their number.
std::int64_t delete_laps(Transaction& sql, std::string_view column, const std::string& value) {
  sql.run(fmt::format(R"(UPDATE totals SET upload_bytes = upload_bytes -
                         (SELECT COALESCE(SUM(upload_bytes), 0) FROM laps WHERE {} = $1))",
                      column),
          {value});
  return std::ssize(
      sql.run(fmt::format("DELETE FROM laps WHERE {} = $1 RETURNING id", column), {value}));
}

RemovedLaps remove_laps_with(Transaction& sql, std::string_view column, const std::string& value) {
  const std::vector<Contender> contenders = contenders_with(sql, column, value);
  RemovedLaps removed{.driver =
                          contenders.empty() ? PublicKey{} : sql_key(contenders.front().driver)};
  rerank(sql, contenders, [&] { removed.count = delete_laps(sql, column, value); });
  return removed;
}

void insert_lap(Transaction& sql, const ProvedLap& proved, const Contender& who,
                std::int64_t upload_bytes) {
  const std::int64_t id = sql.number("SELECT MAX(id) FROM laps") + 1;
  const Lap& lap = proved.lap;
  sql.run(R"(INSERT INTO laps
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15))",
          {id, proved.ghost_id, who.board, who.ranking, who.driver, claim_name(sql, proved.driver),
           format_hex(proved.signer), lap.time_us, proved.entered_us, lap.sector_us[0],
           lap.sector_us[1], lap.sector_us[2], upload_bytes, who.audience,
           std::int64_t{proved.touched_wall}});
  sql.run("INSERT INTO ghosts VALUES ($1, $2)", {id, ByteView(proved.file)});
  sql.run("UPDATE totals SET upload_bytes = upload_bytes + $1", {upload_bytes});
}

/// Its trace has been stored.
void enter_lap(Transaction& sql, const ProvedLap& lap, const Contender& who,
               std::int64_t upload_bytes) {
  rerank(sql, {&who, 1}, [&] { insert_lap(sql, lap, who, upload_bytes); });
  if (const std::vector<KeptLap> laps = laps_of(sql, who); std::ssize(laps) > max_laps_kept) {
    delete_laps(sql, "ghost_id", laps.back().ghost_id);
    sql.run("DELETE FROM traces WHERE ghost_id = $1", {laps.back().ghost_id});
  }
}

/// Whether it is stored, or has been removed.
bool is_known(Transaction& sql, const std::string& ghost_id) {
  return sql.text("SELECT id FROM traces WHERE ghost_id = $1", {ghost_id}).has_value();
}

std::optional<BoardEntry> entry_of(Transaction& sql, const std::string& ghost_id,
                                   const Viewer& viewer) {
  const std::optional<FoundLap> found = find_lap(sql, ghost_id, viewer);
  return found ? std::optional(found->entry) : std::nullopt;
}

std::optional<CopiedLap> lap_copied(Transaction& sql, const ProbeSearch& search,
                                    const Contender& who, const Viewer& uploader) {
  const std::optional<ProbeSearch::Original> original = search.find_original(who.driver);
  if (!original) {
    return std::nullopt;
  }
  return CopiedLap{original->ghost_id, original->removed,
                   entry_of(sql, original->ghost_id, uploader),
                   time_at(original->stretch.first_tick), time_at(original->stretch.end_tick)};
}

Objections objections_to(Transaction& sql, const ProvedLap& lap, const Contender& who,
                         std::int64_t max_stored_bytes) {
  const std::optional<std::string> owner = owner_of_name(sql, lap.driver.name);
  const std::int64_t names =
      sql.number("SELECT COUNT(*) FROM names WHERE driver = $1", {who.driver});
  const std::vector<KeptLap> laps = laps_of(sql, who);
  const std::int64_t stored_bytes = sql.number("SELECT upload_bytes FROM totals");
  return {.name_taken = owner && *owner != who.driver,
          .too_many_names = !owner && names >= max_names_of_key,
          .too_slow = std::ssize(laps) >= max_laps_kept &&
                      std::pair(laps.back().touched_wall, laps.back().lap_us) <=
                          std::pair(lap.touched_wall, lap.lap.time_us),
          .store_full = stored_bytes + std::ssize(lap.file) > max_stored_bytes};
}

}  // namespace

std::int64_t add_board(Transaction& sql, const Board& board) {
  const BoardKey& key = board.key;
  if (const std::int64_t known = find_board_row(sql, key); known != 0) {
    return known;
  }
  const std::int64_t id = sql.number("SELECT MAX(id) FROM boards") + 1;
  sql.run("INSERT INTO boards VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
          {id, key.track_id, key.car_id, key.revision, static_cast<std::int64_t>(key.damage),
           std::int64_t{key.abs_allowed}, std::int64_t{key.tcs_allowed}, board.track_name,
           board.car_name});
  return id;
}

LapReceipt add_live_lap(Transaction& sql, const ProvedLap& lap) {
  if (is_known(sql, lap.ghost_id)) {
    return {entry_of(sql, lap.ghost_id, {})};
  }
  const Contender who = contender_of(sql, lap);
  const ProbeSearch search(sql, lap.driven);
  // Inputs can be played into a stepped room. Bots are spared, since a room's often coincide.
  if (!lap.live && !lap.driver.bot) {
    if (std::optional<CopiedLap> copied = lap_copied(sql, search, who, {})) {
      return {.objections = {.copy_of = std::move(copied)}};
    }
  }
  search.store(lap.ghost_id);
  enter_lap(sql, lap, who, 0);
  return {entry_of(sql, lap.ghost_id, {}), true};
}

LapReceipt add_uploaded_lap(Transaction& sql, const ProvedLap& lap, const Viewer& uploader,
                            std::int64_t max_stored_bytes) {
  if (is_known(sql, lap.ghost_id)) {
    std::optional<BoardEntry> entry = entry_of(sql, lap.ghost_id, uploader);
    const bool removed = !sql.text("SELECT id FROM laps WHERE ghost_id = $1", {lap.ghost_id});
    const Objections objections{.removed = removed, .hidden = !removed && !entry};
    return {.entry = std::move(entry), .objections = objections};
  }
  const Contender who = contender_of(sql, lap);
  const ProbeSearch search(sql, lap.driven);
  Objections objections = objections_to(sql, lap, who, max_stored_bytes);
  if (!Ranking::numbered(who.ranking).witnessed) {
    objections.copy_of = lap_copied(sql, search, who, uploader);
  }
  if (objections.any()) {
    return {.objections = std::move(objections)};
  }
  search.store(lap.ghost_id);
  enter_lap(sql, lap, who, std::ssize(lap.file));
  return {entry_of(sql, lap.ghost_id, uploader), true};
}

void add_imported_lap(Transaction& sql, const ProvedLap& lap, const ImportedPlace& place) {
  const Contender who{format_hex(lap.driver.key), add_board(sql, lap.board), place.ranking,
                      place.audience};
  enter_lap(sql, lap, who, place.upload_bytes);
}

RemovedLaps remove_laps_of(Transaction& sql, const std::string& driver) {
  const std::string key = key_of_driver(sql, driver).value_or("");
  sql.run("DELETE FROM names WHERE driver = $1", {key});
  return remove_laps_with(sql, "driver", key);
}

RemovedLaps remove_lap(Transaction& sql, const std::string& ghost_id) {
  return remove_laps_with(sql, "ghost_id", ghost_id);
}

bool readmit_lap(Transaction& sql, const std::string& ghost_id) {
  return !sql.run(R"(DELETE FROM traces WHERE ghost_id = $1
                     AND NOT EXISTS (SELECT 1 FROM laps WHERE ghost_id = $1) RETURNING id)",
                  {ghost_id})
              .empty();
}

std::vector<UnexaminedLap> list_unexamined(Transaction& sql, const std::string& track_id) {
  const std::string track =
      track_id.empty() ? sql.text("SELECT MIN(track) FROM unexamined").value_or("") : track_id;
  std::vector<UnexaminedLap> laps;
  for (SqlRow& row : sql.run(R"(SELECT ghost_id, file
                                FROM (SELECT lap FROM unexamined WHERE track = $1
                                      ORDER BY is_beaten, lap LIMIT $2) AS due
                                JOIN laps ON laps.id = due.lap LEFT JOIN ghosts USING (lap))",
                             {track, unexamined_at_once})) {
    laps.push_back({std::move(row[0]), std::move(row[1])});
  }
  return laps;
}

bool record_examination(Transaction& sql, const std::string& ghost_id, const ProvedLap* proof) {
  // Another thread, or another server, may have been quicker.
  const bool was_due = !sql.run(R"(DELETE FROM unexamined
                                   WHERE lap IN (SELECT id FROM laps WHERE ghost_id = $1) RETURNING lap)",
                                {ghost_id})
                            .empty();
  if (was_due && proof != nullptr) {
    ProbeSearch(sql, proof->driven).store(ghost_id);
    if (proof->touched_wall) {
      rerank(sql, contenders_with(sql, "ghost_id", ghost_id),
             [&] { sql.run("UPDATE laps SET touched_wall = 1 WHERE ghost_id = $1", {ghost_id}); });
    }
  }
  return was_due;
}

}  // namespace chicane
