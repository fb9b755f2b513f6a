#include "server/archive/session_index.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <nlohmann/json.hpp>

#include "server/archive/archive_names.hpp"

namespace chicane {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GhostLap, key, lap_us)

namespace {

namespace fs = std::filesystem;

constexpr int record_version = 1;
constexpr std::size_t max_record_bytes = std::size_t{16} << 20U;

std::optional<SessionRecord> read_record(const fs::path& file) try {
  const Result<Bytes> text = read_file(file, max_record_bytes);
  const nlohmann::json json = nlohmann::json::parse(text ? *text : Bytes());
  SessionRecord record{json.at("room"),  json.at("locked"),   json.at("house"),
                       json.at("filed"), json.at("sequence"), json.at("ghosts")};
  record.ghost_laps = json.value("ghost_laps", record.ghost_laps);
  return std::ranges::all_of(record.ghosts, is_archive_id) ? std::optional(std::move(record))
                                                           : std::nullopt;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

/// An empty file counts as a byte, so that it is not taken for a missing one.
std::uint64_t size_or_zero(const fs::path& file) {
  std::error_code absent;
  const std::uint64_t bytes = fs::file_size(file, absent);
  return absent ? 0 : std::max<std::uint64_t>(bytes, 1);
}

PartAmounts measure_parts(const ArchivePaths& paths, const std::string& id,
                          const SessionRecord& record) {
  PartAmounts amounts;
  amounts[SessionPart::replay] = size_or_zero(paths.replay(id));
  for (const std::string& ghost : record.ghosts) {
    amounts[SessionPart::ghosts] += size_or_zero(paths.ghost(ghost));
  }
  std::error_code absent;
  amounts[SessionPart::results] = fs::is_directory(paths.results(id), absent) ? 1 : 0;
  return amounts;
}

}  // namespace

SessionClass StoredSession::session_class() const {
  // No route finds a ghost of the first release in the database, since it has no room.
  if (is_delivered && !record.room.empty()) {
    return record.house ? SessionClass::house_copy : SessionClass::peoples_copy;
  }
  return record.house ? SessionClass::house : SessionClass::peoples;
}

std::vector<fs::path> paths_of(const ArchivePaths& paths, const StoredSession& session,
                               SessionPart part) {
  if (part != SessionPart::ghosts) {
    return {part == SessionPart::replay ? paths.replay(session.id) : paths.results(session.id)};
  }
  std::vector<fs::path> files;
  files.reserve(session.record.ghosts.size());
  for (const std::string& ghost : session.record.ghosts) {
    files.push_back(paths.ghost(ghost));
  }
  return files;
}

void SessionIndex::take_stock(std::span<const std::string> rooms,
                              std::span<const std::string> locked_rooms) {
  std::map<std::string, SessionRecord> records;
  std::set<std::string> recorded_ghosts;
  for (const std::string& id : take_stock_of(paths_.data / "sessions", ".json")) {
    if (std::optional<SessionRecord> record = read_record(paths_.record(id))) {
      recorded_ghosts.insert(record->ghosts.begin(), record->ghosts.end());
      last_sequence_ = std::max(last_sequence_, record->sequence);
      records[id] = *std::move(record);
    }
  }
  std::map<std::string, SessionRecord> by_subject;
  for (const std::string& room : rooms) {
    by_subject[subject_of(room)] = {.room = room};
  }
  for (const std::string& room : locked_rooms) {
    by_subject[subject_of(room)] = {.room = room, .locked = true};
  }
  for (const auto& [folder, extension] : {std::pair{"results", ""}, {"replays", ".replay"}}) {
    for (const std::string& id : take_stock_of(paths_.data / folder, extension)) {
      const std::string subject(subject_in(id));
      records.try_emplace(id,
                          by_subject.try_emplace(subject, SessionRecord{subject}).first->second);
    }
  }
  for (const std::string& id : take_stock_of(paths_.data / "ghosts", ".ghost")) {
    if (!recorded_ghosts.contains(id)) {
      records[id].ghosts.push_back(id);
    }
  }
  for (auto& [id, record] : records) {
    update(id, std::move(record), false);
  }
}

const StoredSession* SessionIndex::find(const std::string& id) const {
  const auto sequence = sequences_.find(id);
  return sequence == sequences_.end() ? nullptr : &sessions_.at({sequence->second, id});
}

Status SessionIndex::write_record(const std::string& id, const SessionRecord& record,
                                  Durability durability) {
  const fs::path file = paths_.record(id);
  const std::string text =
      nlohmann::ordered_json{
          {"version", record_version}, {"room", record.room},
          {"locked", record.locked},   {"house", record.house},
          {"filed", record.filed},     {"sequence", record.sequence},
          {"ghosts", record.ghosts},   {"ghost_laps", nlohmann::json(record.ghost_laps)}}
          .dump() +
      '\n';
  return write_in_folder(file, bytes_of(text), durability);
}

void SessionIndex::forget(const std::string& id) {
  if (const auto sequence = sequences_.extract(id)) {
    const StoredSession session = sessions_.extract({sequence.mapped(), id}).mapped();
    unlisted_.erase({sequence.mapped(), id});
    undelivered_.erase({sequence.mapped(), id});
    for (const SessionPart part : session_parts) {
      totals_[static_cast<std::size_t>(session.session_class())][part] -= session.amounts[part];
    }
  }
}

void SessionIndex::enter(StoredSession session) {
  forget(session.id);
  session.amounts =
      session.open ? PartAmounts() : measure_parts(paths_, session.id, session.record);
  if (!session.open && session.amounts == PartAmounts()) {
    std::error_code ignored;
    fs::remove(paths_.record(session.id), ignored);
    return;
  }
  for (const SessionPart part : session_parts) {
    totals_[static_cast<std::size_t>(session.session_class())][part] += session.amounts[part];
  }
  const InOrder::key_type order{session.record.sequence, session.id};
  sequences_[session.id] = session.record.sequence;
  // With a shared database, every search is done there.
  if (!is_shared_ && session.amounts[SessionPart::results] > 0) {
    unlisted_.insert(order);
  }
  if (is_shared_ && session.awaits_delivery()) {
    undelivered_.insert(order);
  }
  sessions_[order] = std::move(session);
}

void SessionIndex::update(std::string id, SessionRecord record, bool open) {
  const StoredSession* known = find(id);
  enter({.id = std::move(id),
         .record = std::move(record),
         .open = open,
         .is_delivered = known != nullptr && known->is_delivered});
}

void SessionIndex::set_delivered(const std::string& id, bool is_delivered) {
  if (const StoredSession* known = find(id)) {
    enter({.id = id, .record = known->record, .open = known->open, .is_delivered = is_delivered});
  }
}

bool SessionIndex::read_listings(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!unlisted_.empty() && std::chrono::steady_clock::now() < deadline) {
    StoredSession& session = sessions_.at(unlisted_.extract(unlisted_.begin()).value());
    session.listing = listing_reader_.read(paths_.results(session.id));
  }
  return unlisted_.empty();
}

Status SessionIndex::remove(const std::string& id, std::span<const SessionPart> parts) {
  if (find(id) == nullptr) {
    return {};
  }
  const StoredSession session = *find(id);
  Status status;
  for (const SessionPart part : parts) {
    for (const fs::path& file : paths_of(paths_, session, part)) {
      std::error_code error;
      fs::remove_all(file, error);
      if (error && error != std::errc::not_a_directory) {
        status = fail("{}: cannot delete: {}", file.string(), error.message());
      }
    }
  }
  update(session.id, session.record, false);
  return status;
}

}  // namespace chicane
