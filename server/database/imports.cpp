#include "server/database/imports.hpp"

#include "server/database/audiences.hpp"
#include "server/database/lock_changes.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

void import_trace(Transaction& sql, const FiledLap& filed) {
  const std::int64_t trace = sql.number("SELECT MAX(id) FROM traces") + 1;
  sql.run("INSERT INTO traces VALUES ($1, $2, $3)",
          {trace, filed.ghost_id, bytes_of(filed.inputs)});
  std::string rows;
  for (const auto& [digest, tick] : filed.probes) {
    rows += fmt::format("{}({}, {}, {})", rows.empty() ? "" : ", ", digest, trace, tick);
  }
  if (!rows.empty()) {
    sql.run("INSERT INTO probes VALUES " + rows);
  }
}

std::int64_t import_audience(Transaction& sql, std::span<const SharedLock> locks) {
  std::vector<LockedRoom> rooms;
  for (const auto& [name, lock] : locks) {
    fill_in_lock(sql, name, lock.state);
    rooms.push_back(name);
  }
  return audience_in_any(sql, rooms);
}

/// Gives a remark, or nothing.
std::string import_lap(Transaction& sql, const FiledLap& filed) {
  if (sql.text("SELECT id FROM traces WHERE ghost_id = $1", {filed.ghost_id})) {
    const bool is_removed = !filed.lap && remove_lap(sql, filed.ghost_id).count > 0;
    return is_removed ? "is removed here too, since an admin removed it there" : "";
  }
  import_trace(sql, filed);
  if (!filed.lap) {
    return "";
  }
  const ProvedLap& lap = *filed.lap;
  add_imported_lap(sql, lap,
                   {filed.ranking, import_audience(sql, filed.locks), filed.upload_bytes});
  if (filed.is_beaten) {
    sql.run("INSERT INTO unexamined SELECT id, $2, $3 FROM laps WHERE ghost_id = $1",
            {filed.ghost_id, lap.board.key.track_id, std::int64_t{*filed.is_beaten}});
  }
  const std::optional<std::string> name =
      sql.text("SELECT name FROM laps WHERE ghost_id = $1", {filed.ghost_id});
  if (!name) {
    return fmt::format("is not kept, since its driver has {} better laps", max_laps_kept);
  }
  return *name == lap.driver.name
             ? ""
             : fmt::format("is listed under '{}', since another key owns the name '{}'",
                           printable(*name), printable(lap.driver.name));
}

}  // namespace

ImportProgress find_import(Transaction& sql, const std::string& file_id) {
  const SqlRows rows =
      sql.run("SELECT last_trace, is_whole FROM imported_leaderboards WHERE id = $1", {file_id});
  return rows.empty() ? ImportProgress()
                      : ImportProgress{sql_number(rows[0][0]), rows[0][1] != "0"};
}

std::int64_t import_witnesses(Transaction& sql, std::span<const Witness> witnesses) {
  std::int64_t added = 0;
  for (const auto& [key, name] : witnesses) {
    added += std::ssize(
        sql.run("INSERT INTO servers VALUES ($1, $2, 1) ON CONFLICT DO NOTHING RETURNING key",
                {key, name}));
  }
  return added;
}

std::int64_t import_names(Transaction& sql, std::span<const OwnedName> names) {
  std::int64_t added = 0;
  for (const auto& [folded, driver] : names) {
    added += std::ssize(
        sql.run("INSERT INTO names VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING driver",
                {folded, driver}));
  }
  return added;
}

std::vector<std::string> import_laps(Transaction& sql, const std::string& file_id,
                                     std::span<const FiledLap> laps) {
  // A server with a copy of the file may be ahead.
  ImportProgress progress = find_import(sql, file_id);
  std::vector<std::string> remarks;
  for (const FiledLap& filed : laps) {
    if (filed.trace > progress.last_trace) {
      progress.last_trace = filed.trace;
      if (const std::string remark = import_lap(sql, filed); !remark.empty()) {
        remarks.push_back(fmt::format("the lap {} {}", printable(filed.ghost_id), remark));
      }
    }
  }
  sql.run(R"(INSERT INTO imported_leaderboards VALUES ($1, $2, $3)
             ON CONFLICT (id) DO UPDATE SET last_trace = $2, is_whole = $3)",
          {file_id, progress.last_trace, std::int64_t{progress.is_whole || laps.empty()}});
  return remarks;
}

}  // namespace chicane
