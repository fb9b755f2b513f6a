#include "server/archive/sharing/session_rows.hpp"

#include <nlohmann/json.hpp>

#include "server/archive/archive_names.hpp"
#include "server/archive/sharing/session_counts.hpp"
#include "server/archive/sharing/session_pieces.hpp"
#include "server/database/audiences.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

/// Each part's names and column, in the order of `SessionPart`.
constexpr std::array part_prefixes{shared_replay, shared_ghosts, shared_results};
constexpr std::array<std::string_view, 3> part_columns{"replay_bytes", "ghost_bytes",
                                                       "has_results"};

std::int64_t decisions_in_summary(const std::string& summary) try {
  return nlohmann::json::parse(summary).value("decisions", 0);
} catch (const nlohmann::json::exception&) {
  return 0;
}

std::string ghost_laps_json(const SessionRecord& record) {
  nlohmann::json laps = nlohmann::json::object();
  for (const auto& [ghost, lap] : record.ghost_laps) {
    laps[ghost] = {{"key", lap.key}, {"lap_us", lap.lap_us}};
  }
  return laps.dump();
}

std::int64_t bytes_under(const FileSizes& sizes, std::string_view prefix) {
  std::uint64_t total = 0;
  for (const auto& [name, bytes] : sizes) {
    // An empty file counts as a byte, so that it is not taken for a missing one.
    total += name.starts_with(prefix) ? std::max<std::uint64_t>(bytes, 1) : 0;
  }
  return static_cast<std::int64_t>(total);
}

FileSizes insert_files(Transaction& sql, const SessionParcel& parcel) {
  FileSizes sizes;
  const auto insert = [&](const std::string& name, const ReplaySource& source) {
    insert_pieces(sql, parcel.id, name, source);
    sizes[name] = source.size;
  };
  if (parcel.replay) {
    insert(std::string(shared_replay), *parcel.replay);
  }
  for (const auto& [name, source] : parcel.results) {
    // No amendment replaces the files from before a correction.
    const bool is_original = name.find('/') != std::string::npos;
    insert((is_original ? std::string(shared_results) : shared_edition(0)) + name, source);
  }
  for (const auto& [ghost, file] : parcel.ghosts) {
    if (const Result<ReplaySource> source = file_source(file)) {
      insert(std::string(shared_ghosts) + ghost, *source);
    } else {
      sql.abandon(within(file.string(), source.error()));
    }
  }
  return sizes;
}

bool claim_id(Transaction& sql, const std::string& id, const std::string& first_id,
              const std::string& fingerprint) {
  return sql
      .text(R"(INSERT INTO sessions (id, first_id, fingerprint) VALUES ($1, $2, $3)
               ON CONFLICT DO NOTHING RETURNING id)",
            {id, first_id, fingerprint})
      .has_value();
}

}  // namespace

std::vector<KnownSession> known_sessions(Transaction& sql, std::span<const std::string> ids) {
  std::vector<KnownSession> known;
  for (const SqlRow& row : sql.run(
           R"(SELECT id, first_id, fingerprint, removal FROM sessions
              WHERE id = ANY (string_to_array($1, ','))
                OR (first_id <> '' AND first_id = ANY (string_to_array($1, ','))))",
           {fmt::format("{}", fmt::join(ids, ","))})) {
    known.push_back({row[0], row[1], row[2], sql_number(row[3]) > 0});
  }
  return known;
}

bool insert_session(Transaction& sql, const SessionParcel& parcel, const SessionSender& sender) {
  if (!claim_id(sql, parcel.id, parcel.first_id, parcel.fingerprint)) {
    return false;
  }
  if (!parcel.first_id.empty()) {
    sql.run("UPDATE sessions SET first_id = id WHERE id = $1", {parcel.first_id});
  }
  const FileSizes sizes = insert_files(sql, parcel);
  const SessionRecord& record = parcel.record;
  const std::int64_t audience =
      record.locked ? audience_in(sql, LockedRoom{sender.server_key, record.room}) : everybody;
  const ResultsListing listing =
      parcel.listing.value_or(ResultsListing{.ended_utc = utc_in(parcel.id)});
  sql.run(R"(UPDATE sessions SET audience = $2, folder = $3, house = $4, subject = $5, room = $6,
               kind = $7, track = $8, ended_utc = $9, has_results = $10, replay_bytes = $11,
               ghost_bytes = $12, files = $13, ghost_laps = $14, summary = $15, decisions = $16
             WHERE id = $1)",
          {parcel.id, audience, sender.folder_id, std::int64_t{record.house},
           std::string(subject_in(parcel.id)), listing.room, listing.session, listing.track,
           listing.ended_utc, std::int64_t{parcel.has_results}, bytes_under(sizes, shared_replay),
           bytes_under(sizes, shared_ghosts), file_sizes_json(sizes), ghost_laps_json(record),
           bytes_of(parcel.summary), decisions_in_summary(parcel.summary)});
  return true;
}

std::string_view column_of(SessionPart part) {
  return part_columns[static_cast<std::size_t>(part)];
}

void delete_session_parts(Transaction& sql, const std::string& id,
                          std::span<const SessionPart> parts) {
  const SqlRows rows =
      sql.run("SELECT files, has_results FROM sessions WHERE id = $1 FOR UPDATE", {id});
  if (rows.empty()) {
    return;
  }
  FileSizes sizes = parse_file_sizes(rows[0][0]);
  for (const SessionPart part : parts) {
    const std::string_view prefix = part_prefixes[static_cast<std::size_t>(part)];
    delete_pieces(sql, id, prefix);
    std::erase_if(sizes, [&](const auto& file) { return file.first.starts_with(prefix); });
    sql.run(fmt::format("UPDATE sessions SET {} = 0, files = $2 WHERE id = $1", column_of(part)),
            {id, file_sizes_json(sizes)});
  }
  if (sql_number(rows[0][1]) == 1 && std::ranges::count(parts, SessionPart::results) > 0) {
    sql.run("UPDATE sessions SET summary = NULL WHERE id = $1", {id});
    uncount_session(sql, id);
  }
}

bool remove_session(Transaction& sql, const std::string& id,
                    const std::optional<std::string>& fingerprint) {
  if (fingerprint) {
    claim_id(sql, id, "", *fingerprint);
  }
  // It is no longer the house's, since those rows expire.
  const bool is_there = sql.text(R"(UPDATE sessions SET house = 0, removal =
                                      (SELECT COALESCE(MAX(removal), 0) + 1 FROM sessions
                                       WHERE removal > 0)
                                    WHERE id = $1 AND removal = 0 RETURNING id)",
                                 {id})
                            .has_value();
  if (is_there) {
    sql.run("UPDATE sessions SET ghost_laps = '{}' WHERE id = $1", {id});
    delete_session_parts(sql, id, session_parts);
  }
  return is_there;
}

std::map<std::int64_t, std::string> removals_after(Transaction& sql, std::int64_t number) {
  std::map<std::int64_t, std::string> removals;
  for (const SqlRow& row : sql.run(R"(SELECT removal, id, first_id FROM sessions
                                      WHERE removal > 0 AND removal > $1
                                      ORDER BY removal LIMIT 1000)",
                                   {number})) {
    removals[sql_number(row[0])] = row[2].empty() ? row[1] : row[2];
  }
  return removals;
}

}  // namespace chicane
