#include "server/league/ledger_files.hpp"

#include "server/archive/archive_names.hpp"
#include "server/base/durable_files.hpp"
#include "shared/base/utc.hpp"
#include "shared/formats/league/championship_json.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

/// A round of 64 cars adds about 40 KB.
constexpr std::size_t max_ledger_bytes = std::size_t{256} << 20U;
constexpr std::size_t original_name_digits = 16;

fs::path ledger_path(const fs::path& data, std::string_view room) {
  return data / "ledgers" / (subject_of(room) + ".jsonl");
}

std::shared_ptr<const StoredLedger> with_championships(StoredLedger stored) {
  stored.championships.clear();
  for (const Season& season : stored.ledger.seasons()) {
    nlohmann::ordered_json json = championship_json(stored.ledger, season);
    const auto text = std::make_shared<Bytes>(concatenate({bytes_of(json.dump())}));
    stored.championships.push_back({std::move(json), text});
  }
  return std::make_shared<const StoredLedger>(std::move(stored));
}

std::string room_in(std::string_view line) {
  nlohmann::json entry = nlohmann::json::parse(line, nullptr, false);
  return entry.is_object() && entry["room"].is_string() ? entry["room"].get<std::string>() : "";
}

/// A file under another name than its room's is somebody's copy, and is left alone.
Status load_ledger(const fs::path& data, const fs::path& file, Ledgers& ledgers) {
  const Result<Bytes> bytes = read_file(file, max_ledger_bytes);
  CHICANE_TRY(bytes);
  std::string_view text(reinterpret_cast<const char*>(bytes->data()), bytes->size());
  const std::string room = room_in(text.substr(0, text.find('\n')));
  StoredLedger stored{Ledger(room)};
  for (std::size_t end = 0; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1)) {
    if (const Result<Statement> added = stored.add(std::string(text.substr(0, end))); !added) {
      return fail("{}: line {}: {}. Restore the file from a backup", file.string(),
                  stored.lines.size(), added.error().message);
    }
  }
  if (!stored.lines.empty() && ledger_path(data, room) == file) {
    ledgers[room] = with_championships(std::move(stored));
  }
  return {};
}

/// What a failure has left beyond `kept_bytes` goes first.
Status append_durably(const fs::path& file, std::uint64_t kept_bytes, std::string_view text) {
  CHICANE_TRY(make_durable_folder(file.parent_path()));
  const FileHandle out(std::fopen(file.c_str(), "abe"));
  if (!out) {
    return file_error(file, "write");
  }
  std::error_code error;
  if (fs::file_size(file, error) < kept_bytes) {
    return fail("{}: it has been cut short or deleted; restore it", file.string());
  }
  fs::resize_file(file, kept_bytes, error);
  if (error || std::fwrite(text.data(), 1, text.size(), out.get()) != text.size() ||
      std::fflush(out.get()) != 0) {
    return file_error(file, "write");
  }
  CHICANE_TRY(flush_to_disk(file));
  return flush_to_disk(file.parent_path());
}

std::string text_of_lines(const StoredLedger& stored, std::size_t skipped) {
  std::string text;
  for (const auto& line : std::span(stored.lines).subspan(skipped)) {
    text += *line + '\n';
  }
  return text;
}

/// The original is named for its head, so no other is ever overwritten.
Status replace_ledger(const fs::path& file, const StoredLedger& before, const StoredLedger& next) {
  fs::path original = file;
  original.replace_extension(before.ledger.head().substr(0, original_name_digits) + ".original");
  CHICANE_TRY(write_durable_file(original, bytes_of(text_of_lines(before, 0))));
  return write_durable_file(file, bytes_of(text_of_lines(next, 0)));
}

}  // namespace

Result<Statement> StoredLedger::add(std::string line) {
  Result<Statement> statement = ledger.add(nlohmann::json::parse(line, nullptr, false));
  bytes += line.size() + 1;
  lines.push_back(std::make_shared<const std::string>(std::move(line)));
  return statement;
}

Status StoredLedger::sign_and_add(std::span<Statement> statements, const KeyPair& key) {
  for (Statement& statement : statements) {
    Result<Statement> added =
        add(ledger.sign(statement, key, format_utc(time_since_1970())).dump());
    CHICANE_TRY(added);
    statement = *std::move(added);
  }
  return {};
}

StoredLedger ledger_of(const Ledgers& ledgers, const std::string& room) {
  const auto known = ledgers.find(room);
  return known == ledgers.end() ? StoredLedger{Ledger(room)} : *known->second;
}

Result<Ledgers> load_ledgers(const fs::path& data) {
  Ledgers ledgers;
  std::error_code error;
  for (fs::directory_iterator file(data / "ledgers", error), end; file != end;
       file.increment(error)) {
    if (file->path().extension() == ".jsonl") {
      CHICANE_TRY(load_ledger(data, file->path(), ledgers));
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return fail("{}: cannot list the folder: {}", (data / "ledgers").string(), error.message());
  }
  return ledgers;
}

Result<std::shared_ptr<const StoredLedger>> store_ledger(const fs::path& data,
                                                         const StoredLedger& before,
                                                         StoredLedger next,
                                                         std::size_t kept_lines) {
  const fs::path file = ledger_path(data, next.ledger.room());
  if (next.bytes > max_ledger_bytes) {
    return fail("{}: it is full; go on in a room of another name", file.string());
  }
  if (kept_lines < before.lines.size()) {
    CHICANE_TRY(replace_ledger(file, before, next));
  } else if (const Status appended =
                 append_durably(file, before.bytes, text_of_lines(next, kept_lines));
             !appended) {
    std::error_code ignored;
    fs::resize_file(file, std::min<std::uint64_t>(before.bytes, fs::file_size(file, ignored)),
                    ignored);
    return appended.error();
  }
  return with_championships(std::move(next));
}

}  // namespace chicane
