#include "server/database/queries.hpp"

#include <algorithm>
#include <map>

#include "server/database/audiences.hpp"
#include "server/database/names.hpp"
#include "shared/base/utc.hpp"

namespace chicane {
namespace {

constexpr std::string_view entry_columns =
    "l.name, l.driver, l.ranking, l.lap_us, l.sector1_us, l.sector2_us, l.sector3_us, "
    "l.entered_us, l.ghost_id, l.signer, l.touched_wall, l.audience";
constexpr std::size_t entry_column_count = 12;

constexpr std::string_view key_columns = "track, car, revision, damage, abs_allowed, tcs_allowed";

/// The rows of `hosts` whose servers are alive.
std::string live_hosts() {
  return fmt::format("hosts JOIN enrolments ON enrolments.id = hosts.server AND until_us >= {}",
                     time_since_1970().count());
}

DamageMode damage_from(const std::string& field) {
  constexpr auto most = static_cast<std::int64_t>(DamageMode::full);
  return static_cast<DamageMode>(std::clamp<std::int64_t>(sql_number(field), 0, most));
}

BoardKey key_from(std::span<const std::string> row) {
  return {.track_id = row[0],
          .car_id = row[1],
          .revision = sql_number(row[2]),
          .damage = damage_from(row[3]),
          .abs_allowed = sql_number(row[4]) != 0,
          .tcs_allowed = sql_number(row[5]) != 0};
}

BoardEntry entry_from(const SqlRow& row) {
  return {.name = row[0],
          .driver = row[1],
          .ranking = Ranking::numbered(sql_number(row[2])),
          .lap_us = sql_number(row[3]),
          .sector_us = {sql_number(row[4]), sql_number(row[5]), sql_number(row[6])},
          .entered_us = sql_number(row[7]),
          .ghost_id = row[8],
          .signer = row[9],
          .touched_wall = sql_number(row[10]) != 0,
          .locked = sql_number(row[11]) != everybody};
}

/// One ranking of one board, as one viewer sees it.
struct SeenRanking {
  std::int64_t board = 0;
  Ranking ranking;
  /// Those that have a lap here, the largest first.
  std::vector<std::int64_t> audiences;
  std::int64_t bests = 0;

  /// Of a driver's bests for several of the audiences, all but the one that ranks highest. Each
  /// pair has a lap outside the largest audience, so that one is never walked through.
  std::string outranked_laps() const {
    return fmt::format(
        R"(SELECT DISTINCT CASE WHEN (a.touched_wall, a.lap_us, a.entered_us, a.lap) <
                                     (b.touched_wall, b.lap_us, b.entered_us, b.lap)
                           THEN b.lap ELSE a.lap END
           FROM bests a CROSS JOIN bests b
           WHERE a.board = {0} AND a.ranking = {1} AND a.audience IN ({2})
             AND b.board = {0} AND b.ranking = {1} AND b.audience IN ({3})
             AND b.driver = a.driver AND b.lap <> a.lap)",
        board, ranking.number(), sql_list(std::span(audiences).subspan(1)), sql_list(audiences));
  }

  /// The rows of `bests` that are listed. `IS TRUE` keeps SQLite on the index that has their order,
  /// and still lets PostgreSQL estimate how many there are.
  std::string condition() const {
    return fmt::format(
        "board = {} AND ranking = {} AND (audience IN ({})) IS TRUE{}", board, ranking.number(),
        sql_list(audiences),
        audiences.size() > 1 ? fmt::format(" AND lap NOT IN ({})", outranked_laps()) : "");
  }

  std::int64_t drivers(Transaction& sql) const {
    return bests -
           (audiences.size() > 1
                ? sql.number(fmt::format("SELECT COUNT(*) FROM ({}) AS laps", outranked_laps()))
                : 0);
  }
};

/// Of one board, or without one of all, in the order in which they are listed.
std::vector<SeenRanking> seen_rankings(Transaction& sql, const Audiences& audiences,
                                       std::optional<std::int64_t> board) {
  std::vector<SeenRanking> seen;
  for (const SqlRow& row : sql.run(
           fmt::format(R"(SELECT board, ranking, audience, drivers FROM rankings
                              WHERE drivers > 0 AND audience IN ({}) {}
                              ORDER BY board, ranking, drivers DESC)",
                       sql_list(audiences), board ? fmt::format("AND board = {}", *board) : ""))) {
    if (seen.empty() || seen.back().board != sql_number(row[0]) ||
        seen.back().ranking.number() != sql_number(row[1])) {
      seen.push_back({sql_number(row[0]), Ranking::numbered(sql_number(row[1]))});
    }
    seen.back().audiences.push_back(sql_number(row[2]));
    seen.back().bests += sql_number(row[3]);
  }
  return seen;
}

/// The offset is counted off in the index alone, and only the page's own laps are fetched.
std::vector<BoardEntry> slice_of(Transaction& sql, const SeenRanking& seen, std::int64_t offset,
                                 std::int64_t limit) {
  const std::string statement = fmt::format(
      R"(SELECT {} FROM (SELECT lap FROM bests WHERE {}
                         ORDER BY touched_wall, lap_us, entered_us, lap LIMIT $1 OFFSET $2) AS page
         JOIN laps l ON l.id = page.lap ORDER BY l.touched_wall, l.lap_us, l.entered_us, l.id)",
      entry_columns, seen.condition());
  std::vector<BoardEntry> entries;
  for (const SqlRow& row : sql.run(statement, {limit, offset})) {
    entries.push_back(entry_from(row));
    entries.back().rank = offset + std::ssize(entries);
  }
  return entries;
}

std::int64_t rank_of(Transaction& sql, const SeenRanking& seen, const BoardEntry& entry,
                     std::int64_t lap) {
  return sql.number(fmt::format(R"(SELECT COUNT(*) FROM bests WHERE {} AND
                                   (touched_wall, lap_us, entered_us, lap) <= ($1, $2, $3, $4))",
                                seen.condition()),
                    {std::int64_t{entry.touched_wall}, entry.lap_us, entry.entered_us, lap});
}

/// The one that is listed, with its rank.
std::optional<BoardEntry> best_of(Transaction& sql, const SeenRanking& seen,
                                  const std::string& driver) {
  const SqlRows rows = sql.run(fmt::format(R"(SELECT {}, l.id FROM laps l
                     WHERE driver = $1 AND board = $2 AND ranking = $3 AND audience IN ({})
                     ORDER BY touched_wall, lap_us, entered_us, id LIMIT 1)",
                                           entry_columns, sql_list(seen.audiences)),
                               {driver, seen.board, seen.ranking.number()});
  if (rows.empty()) {
    return std::nullopt;
  }
  BoardEntry entry = entry_from(rows[0]);
  entry.rank = rank_of(sql, seen, entry, sql_number(rows[0][entry_column_count]));
  return entry;
}

bool is_wanted(const PageQuery& query, Ranking ranking) {
  return query.witnessed.value_or(ranking.witnessed) == ranking.witnessed &&
         query.bot.value_or(ranking.bot) == ranking.bot;
}

BoardPage page_of_driver(Transaction& sql, std::span<const SeenRanking> rankings,
                         const PageQuery& query) {
  const std::string driver = owner_of_name(sql, *query.name).value_or("");
  BoardPage page;
  for (const SeenRanking& seen : rankings) {
    std::optional<BoardEntry> best = best_of(sql, seen, driver);
    if (best && page.total++ >= query.offset && std::ssize(page.entries) < query.limit) {
      page.entries.push_back(*std::move(best));
    }
  }
  return page;
}

}  // namespace

std::int64_t find_board_row(Transaction& sql, const BoardKey& key) {
  return sql.number(R"(SELECT id FROM boards WHERE track = $1 AND car = $2 AND revision = $3
                       AND damage = $4 AND abs_allowed = $5 AND tcs_allowed = $6)",
                    {key.track_id, key.car_id, key.revision, static_cast<std::int64_t>(key.damage),
                     std::int64_t{key.abs_allowed}, std::int64_t{key.tcs_allowed}});
}

Board read_board(Transaction& sql, std::int64_t row) {
  const SqlRows rows = sql.run(
      fmt::format("SELECT track_name, car_name, {} FROM boards WHERE id = $1", key_columns), {row});
  return rows.empty() ? Board()
                      : Board{key_from(std::span(rows[0]).subspan(2)), rows[0][0], rows[0][1]};
}

std::vector<Witness> list_witnesses(Transaction& sql) {
  std::vector<Witness> witnesses;
  for (const SqlRow& row : sql.run("SELECT key, name FROM servers ORDER BY name, key")) {
    witnesses.push_back({row[0], row[1]});
  }
  return witnesses;
}

std::vector<Board> list_boards(Transaction& sql, const Viewer& viewer) {
  const Audiences audiences = audiences_of(sql, viewer);
  std::map<std::int64_t, std::int64_t> entries;
  for (const SeenRanking& seen : seen_rankings(sql, audiences, std::nullopt)) {
    entries[seen.board] += seen.drivers(sql);
  }
  std::vector<Board> boards;
  const std::string is_hosted = fmt::format("id IN (SELECT board FROM {} WHERE audience IN ({}))",
                                            live_hosts(), sql_list(audiences));
  for (const SqlRow& row : sql.run(fmt::format(
           R"(SELECT id, track_name, car_name, CASE WHEN {0} THEN 1 ELSE 0 END, {1} FROM boards
              WHERE {0} OR id IN (SELECT board FROM rankings WHERE audience IN ({2}))
              ORDER BY id)",
           is_hosted, key_columns, sql_list(audiences)))) {
    boards.push_back({key_from(std::span(row).subspan(4)), row[1], row[2],
                      entries[sql_number(row[0])], sql_number(row[3]) != 0});
  }
  return boards;
}

UploadPlace find_upload_place(Transaction& sql, const BoardKey& board, const Viewer& uploader,
                              const std::string& server_id) {
  // 0 for a room that the uploader is a member of, 1 for an open one, and 2 for any other.
  const SqlRows rows = sql.run(
      fmt::format(R"(SELECT CASE WHEN member_key IN ({}) THEN 0 WHEN audience = 0 THEN 1 ELSE 2 END
                              AS fit, audiences.server, room
                     FROM {} JOIN audiences ON audiences.id = audience
                     WHERE board = $1 AND audience IN ({})
                     ORDER BY fit, hosts.server <> $2, audience LIMIT 1)",
                  sql_member_keys(uploader), live_hosts(), sql_list(audiences_of(sql, uploader))),
      {find_board_row(sql, board), server_id});
  if (rows.empty()) {
    const std::string locked = "SELECT board FROM " + live_hosts() + " WHERE audience <> 0 LIMIT 1";
    return {.has_locked_rooms = sql.text(locked).has_value()};
  }
  const std::int64_t fit = sql_number(rows[0][0]);
  return {.is_hosted = true,
          .is_allowed = fit < 2,
          .lock = fit == 0 ? std::optional(LockedRoom{rows[0][1], rows[0][2]}) : std::nullopt};
}

BoardPage read_page(Transaction& sql, const PageQuery& query, const Viewer& viewer) {
  std::vector<SeenRanking> rankings =
      seen_rankings(sql, audiences_of(sql, viewer), find_board_row(sql, query.board));
  std::erase_if(rankings, [&](const SeenRanking& seen) { return !is_wanted(query, seen.ranking); });
  if (query.name) {
    return page_of_driver(sql, rankings, query);
  }
  BoardPage page;
  for (const SeenRanking& seen : rankings) {
    const std::int64_t drivers = seen.drivers(sql);
    const std::int64_t offset = std::max<std::int64_t>(query.offset - page.total, 0);
    const std::int64_t room = query.limit - std::ssize(page.entries);
    if (offset < drivers && room > 0) {
      std::ranges::move(slice_of(sql, seen, offset, room), std::back_inserter(page.entries));
    }
    page.total += drivers;
  }
  return page;
}

std::optional<FoundLap> find_lap(Transaction& sql, const std::string& ghost_id,
                                 const Viewer& viewer) {
  const Audiences audiences = audiences_of(sql, viewer);
  const SqlRows rows =
      sql.run(fmt::format(R"(SELECT {}, board, {} FROM laps l JOIN boards ON boards.id = board
                             WHERE ghost_id = $1 AND audience IN ({}))",
                          entry_columns, key_columns, sql_list(audiences)),
              {ghost_id});
  if (rows.empty()) {
    return std::nullopt;
  }
  const std::span<const std::string> rest = std::span(rows[0]).subspan(entry_column_count);
  FoundLap found{key_from(rest.subspan(1)), entry_from(rows[0])};
  for (const SeenRanking& seen : seen_rankings(sql, audiences, sql_number(rest[0]))) {
    if (seen.ranking.number() == found.entry.ranking.number()) {
      const std::optional<BoardEntry> best = best_of(sql, seen, found.entry.driver);
      found.entry.rank = best && best->ghost_id == ghost_id ? best->rank : std::nullopt;
    }
  }
  return found;
}

std::vector<FoundLap> find_best_laps(Transaction& sql, const std::string& driver,
                                     const Viewer& viewer) {
  const Audiences audiences = audiences_of(sql, viewer);
  const std::string boards_driven = fmt::format(
      R"(SELECT id, {} FROM boards
         WHERE id IN (SELECT board FROM laps WHERE driver = $1 AND audience IN ({})) ORDER BY id)",
      key_columns, sql_list(audiences));
  std::vector<FoundLap> laps;
  for (const SqlRow& board : sql.run(boards_driven, {driver})) {
    for (const SeenRanking& seen : seen_rankings(sql, audiences, sql_number(board[0]))) {
      if (std::optional<BoardEntry> best = best_of(sql, seen, driver)) {
        laps.push_back({key_from(std::span(board).subspan(1)), *std::move(best)});
      }
    }
  }
  return laps;
}

std::optional<std::string> find_listed_name(Transaction& sql, const std::string& driver,
                                            const Viewer& viewer) {
  const std::int64_t first_of_bots = Ranking{.witnessed = true, .bot = true}.number();
  return sql.text(fmt::format(R"(SELECT name FROM laps WHERE driver = $1 AND audience IN ({})
                                 ORDER BY ranking >= {}, entered_us DESC, id DESC LIMIT 1)",
                              sql_list(audiences_of(sql, viewer)), first_of_bots),
                  {driver});
}

std::optional<GhostFile> find_ghost_file(Transaction& sql, const std::string& ghost_id,
                                         const Viewer& viewer) {
  SqlRows rows = sql.run(fmt::format(R"(SELECT file, audience FROM ghosts JOIN laps ON laps.id = lap
                                        WHERE ghost_id = $1 AND audience IN ({}))",
                                     sql_list(audiences_of(sql, viewer))),
                         {ghost_id});
  if (rows.empty()) {
    return std::nullopt;
  }
  return GhostFile{std::move(rows[0][0]), sql_number(rows[0][1]) != everybody};
}

}  // namespace chicane
