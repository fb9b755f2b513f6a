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

fs::path ledger_path(const fs::path& data, std::string_view room) {
  return data / "ledgers" / (subject_of(room) + ".jsonl");
}

Result<Statement> add_line(StoredLedger& stored, std::string line) {
  Result<Statement> statement = stored.ledger.add(nlohmann::json::parse(line, nullptr, false));
  stored.bytes += line.size() + 1;
  stored.lines.push_back(std::make_shared<const std::string>(std::move(line)));
  return statement;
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
    if (const Result<Statement> added = add_line(stored, std::string(text.substr(0, end)));
        !added) {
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

}  // namespace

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

Result<std::shared_ptr<const StoredLedger>> append_to_ledger(const fs::path& data,
                                                             StoredLedger stored,
                                                             std::span<Statement> statements,
                                                             const KeyPair& key) {
  const fs::path file = ledger_path(data, stored.ledger.room());
  const std::uint64_t kept_bytes = stored.bytes;
  std::string text;
  for (Statement& statement : statements) {
    Result<Statement> added =
        add_line(stored, stored.ledger.sign(statement, key, format_utc(time_since_1970())).dump());
    CHICANE_TRY(added);
    statement = *std::move(added);
    text += *stored.lines.back() + '\n';
  }
  if (stored.bytes > max_ledger_bytes) {
    return fail("{}: it is full; go on in a room of another name", file.string());
  }
  if (const Status appended = append_durably(file, kept_bytes, text); !appended) {
    std::error_code ignored;
    fs::resize_file(file, std::min<std::uint64_t>(kept_bytes, fs::file_size(file, ignored)),
                    ignored);
    return appended.error();
  }
  return with_championships(std::move(stored));
}

}  // namespace chicane
