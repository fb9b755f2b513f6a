#include "server/archive/sharing/session_queries.hpp"

#include <nlohmann/json.hpp>

#include "server/archive/archive_names.hpp"
#include "server/database/audiences.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/keys.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

// PostgreSQL plans each statement with its values, so a condition that is not set costs nothing.
constexpr std::string_view has_room_kind_and_track =
    "($1 = '' OR subject = $1) AND ($2 = '' OR kind = $2) AND ($3 = '' OR track = $3)";

/// A condition on any of the tables that have an audience.
std::string readable_by(Transaction& sql, const Viewer& viewer) {
  return fmt::format("audience IN ({})", sql_list(audiences_of(sql, viewer)));
}

/// PostgreSQL refuses any other text, and so holds none.
bool is_storable_text(std::string_view text) {
  return find_stray_byte(text) == std::string_view::npos &&
         text.find('\0') == std::string_view::npos;
}

/// Of `id, summary, replay_bytes`.
ListedResult listed_in_row(const SqlRow& row) {
  return {row[0], row[1], sql_number(row[2]) > 0};
}

std::vector<ListedResult> listed_in_rows(const SqlRows& rows) {
  std::vector<ListedResult> results;
  std::ranges::transform(rows, std::back_inserter(results), listed_in_row);
  return results;
}

std::map<std::string, GhostLap> parse_ghost_laps(const std::string& text) try {
  const nlohmann::json json = nlohmann::json::parse(text);
  std::map<std::string, GhostLap> laps;
  for (const auto& [ghost, lap] : json.items()) {
    laps[ghost] = {lap.at("key"), lap.at("lap_us")};
  }
  return laps;
} catch (const nlohmann::json::exception&) {
  return {};
}

/// Nothing if the tables of totals do not have it.
std::optional<std::int64_t> counted_total(Transaction& sql, const std::string& is_readable,
                                          const std::string& subject, const ResultsFilter& filter) {
  if (!filter.since_utc.empty() || !filter.before_utc.empty()) {
    return std::nullopt;
  }
  if (!filter.driver) {
    return sql.number(fmt::format("SELECT SUM(sessions) FROM session_counts WHERE {} AND {}",
                                  is_readable, has_room_kind_and_track),
                      {subject, filter.session, filter.track});
  }
  if (!subject.empty() || !filter.session.empty() || !filter.track.empty()) {
    return std::nullopt;
  }
  return sql.number(
      fmt::format("SELECT SUM(sessions) FROM session_driver_counts WHERE {} AND driver = $1",
                  is_readable),
      {format_hex(*filter.driver)});
}

}  // namespace

ResultsPage select_results(Transaction& sql, const Viewer& viewer, const ResultsFilter& filter,
                           PageRange range) {
  if (!is_storable_text(filter.track)) {
    return {};
  }
  const std::string is_readable = readable_by(sql, viewer);
  // With a driver, the index of that driver's sessions gives the order.
  const std::string_view time = filter.driver ? "d.ended_utc" : "s.ended_utc";
  const std::string_view id = filter.driver ? "d.session" : "s.id";
  const std::string_view of_driver =
      filter.driver
          ? "JOIN session_drivers d ON d.session = s.id WHERE d.driver = $6 AND d.is_first = 1"
          : "WHERE $6 = ''";
  const std::string matches = fmt::format(
      R"(FROM sessions s {0} AND has_results = 1 AND {1} AND {2}
         AND ($4 = '' OR (kind <> '' AND {3} >= $4)) AND ($5 = '' OR (kind <> '' AND {3} < $5)))",
      of_driver, is_readable, has_room_kind_and_track, time);
  const std::string subject = filter.room.empty() ? "" : subject_of(filter.room);
  const auto select = [&](const std::string& statement) {
    return sql.run(statement, {subject, filter.session, filter.track, filter.since_utc,
                               filter.before_utc, filter.driver ? format_hex(*filter.driver) : ""});
  };
  std::optional<std::int64_t> total = counted_total(sql, is_readable, subject, filter);
  if (!total) {
    const SqlRows count = select("SELECT COUNT(*) " + matches);
    total = count.empty() ? 0 : sql_number(count[0][0]);
  }
  ResultsPage page{.total = static_cast<std::size_t>(*total)};
  if (range.offset < page.total) {
    // The search stops at the last match, and only the page's rows are read whole.
    page.results = listed_in_rows(select(fmt::format(
        R"(SELECT id, summary, replay_bytes FROM sessions WHERE id IN (
             SELECT {1} {0} ORDER BY {2} DESC, {1} DESC OFFSET {3} LIMIT {4})
           ORDER BY ended_utc DESC, id DESC)",
        matches, id, time, range.offset, std::min(range.limit, page.total - range.offset))));
  }
  return page;
}

FilterChoices select_choices(Transaction& sql, const Viewer& viewer, std::string_view driver,
                             PageRange range) {
  const std::string is_readable = readable_by(sql, viewer);
  FilterChoices choices;
  for (const auto& [column, values] :
       {std::pair{"room", &choices.rooms}, {"track", &choices.tracks}}) {
    for (const SqlRow& row :
         sql.run(fmt::format("SELECT DISTINCT {} FROM session_counts WHERE kind <> '' AND {}",
                             column, is_readable))) {
      values->insert(row[0]);
    }
  }
  const std::optional<DriverSearch> search = read_driver_search(driver);
  if (!search) {
    return choices;
  }
  const std::string key = search->key ? format_hex(*search->key) : "";
  const std::string readable = fmt::format("FROM session_driver_counts WHERE {}", is_readable);
  const std::string matching =
      readable + " AND ($1 = '' OR driver = $1) AND ($2 = '' OR strpos(folded_name, $2) > 0)";
  choices.total_drivers = static_cast<std::size_t>(
      sql.number(fmt::format("SELECT COUNT(*) FROM (SELECT DISTINCT driver {}) AS found", matching),
                 {key, search->folded_part}));
  for (const SqlRow& row : sql.run(
           fmt::format(R"(SELECT driver, name, (SELECT SUM(sessions) {0} AND driver = page.driver)
                          FROM (SELECT * FROM session_driver_counts c
                                WHERE {1} AND driver IN (SELECT driver {2}) AND NOT EXISTS (
                                  SELECT 1 {0} AND driver = c.driver AND newest > c.newest)
                                ORDER BY newest DESC OFFSET {3} LIMIT {4}) AS page
                          ORDER BY newest DESC)",
                       readable, is_readable, matching, range.offset, range.limit),
           {key, search->folded_part})) {
    if (const Result<PublicKey> found = parse_public_key(row[0])) {
      choices.drivers.push_back({*found, row[1], static_cast<std::size_t>(sql_number(row[2]))});
    }
  }
  return choices;
}

std::optional<SharedSession> select_session(Transaction& sql, const Viewer& viewer,
                                            const std::string& id) {
  const SqlRows rows = sql.run(
      R"(SELECT id, summary, replay_bytes, has_results, removal, audience, files, edition,
           ghost_laps FROM sessions WHERE id = $1)",
      {id});
  if (rows.empty()) {
    return std::nullopt;
  }
  const SqlRow& row = rows.front();
  const std::int64_t audience = sql_number(row[5]);
  const bool is_shown =
      audience == everybody ||
      sql.text(fmt::format("SELECT 1 FROM sessions WHERE id = $1 AND {}", readable_by(sql, viewer)),
               {id});
  return SharedSession{
      .is_removed = sql_number(row[4]) > 0,
      .is_shown = is_shown,
      .listed = sql_number(row[3]) == 1 ? std::optional(listed_in_row(row)) : std::nullopt,
      .files = parse_file_sizes(row[6]),
      .edition = sql_number(row[7]),
      .ghost_laps = parse_ghost_laps(row[8])};
}

WeekendNeighbours select_neighbours(Transaction& sql, const Viewer& viewer, const std::string& id) {
  const SqlRows own =
      sql.run("SELECT folder, subject, ended_utc FROM sessions WHERE id = $1", {id});
  if (own.empty()) {
    return {};
  }
  const std::string is_readable = readable_by(sql, viewer);
  const auto side = [&](std::string_view comparison, std::string_view direction) {
    return listed_in_rows(
        sql.run(fmt::format(R"(SELECT id, summary, replay_bytes FROM sessions
                       WHERE has_results = 1 AND {0} AND folder = $1 AND subject = $2
                         AND (ended_utc, id) {1} ($3, $4)
                       ORDER BY ended_utc {2}, id {2} LIMIT {3})",
                            is_readable, comparison, direction, WeekendNeighbours::most),
                {own[0][0], own[0][1], own[0][2], id}));
  };
  return {.earlier = side("<", "DESC"), .later = side(">", "ASC")};
}

}  // namespace chicane
