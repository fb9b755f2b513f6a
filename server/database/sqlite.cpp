#include <array>
#include <thread>

#include <sqlite3.h>
#include <sys/stat.h>

#include "server/database/connection.hpp"

namespace chicane {
namespace {

using SqliteHandle = std::unique_ptr<sqlite3, decltype(&sqlite3_close)>;
using SqliteStatement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, index, *number);
  }
  if (const auto* text = std::get_if<std::string>(&value)) {
    return sqlite3_bind_text64(statement, index, text->data(), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  const ByteView bytes = std::get<ByteView>(value);
  return sqlite3_bind_blob64(statement, index, bytes.data(), bytes.size(), SQLITE_STATIC);
}

SqlRow current_row(sqlite3_stmt* statement) {
  SqlRow row(sqlite3_column_count(statement));
  for (int column = 0; column < std::ssize(row); ++column) {
    if (const void* bytes = sqlite3_column_blob(statement, column)) {
      row[column].assign(static_cast<const char*>(bytes), sqlite3_column_bytes(statement, column));
    }
  }
  return row;
}

class SqliteConnection final : public SqlConnection {
 public:
  SqliteConnection(SqliteHandle handle, std::string file)
      : handle_(std::move(handle)), file_(std::move(file)) {}

  Status begin(SqlAccess access) override {
    const Result<SqlRows> begun = run(access == SqlAccess::read ? "BEGIN" : "BEGIN IMMEDIATE", {});
    return begun ? check_files() : begun.error();
  }

  /// Nothing here is cut short: it waits only for other writers, and only in `begin`.
  Status allow(std::chrono::seconds /*time_limit*/) override { return {}; }

  Status commit() override {
    const Result<SqlRows> committed = run("COMMIT", {});
    return committed ? check_files() : committed.error();
  }

  Result<SqlRows> run(const std::string& sql, std::span<const SqlValue> values) override {
    sqlite3_stmt* prepared = nullptr;
    int code = sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &prepared, nullptr);
    const SqliteStatement statement(prepared, sqlite3_finalize);
    for (std::size_t i = 0; code == SQLITE_OK && i < values.size(); ++i) {
      // To SQLite, `$2` is a name. Its index depends on where it first appears.
      const int index = sqlite3_bind_parameter_index(prepared, fmt::format("${}", i + 1).c_str());
      code = bind_value(prepared, index, values[i]);
    }
    if (code != SQLITE_OK) {
      return last_error();
    }
    SqlRows rows;
    while ((code = sqlite3_step(prepared)) == SQLITE_ROW) {
      rows.push_back(current_row(prepared));
    }
    return code == SQLITE_DONE ? Result<SqlRows>(std::move(rows)) : last_error();
  }

  Status configure(std::chrono::milliseconds timeout) {
    sqlite3_busy_timeout(handle_.get(), static_cast<int>(timeout.count()));
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    const char* pragmas =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON";
    // Of two connections that switch a new file to WAL at once, one is refused without a wait.
    while (const int code = sqlite3_exec(handle_.get(), pragmas, nullptr, nullptr, nullptr)) {
      if (code != SQLITE_BUSY || std::chrono::steady_clock::now() > deadline) {
        return last_error();
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return {};
  }

  Error last_error() const { return fail("{}: {}", file_, sqlite3_errmsg(handle_.get())); }

 private:
  /// SQLite goes on writing to a file that has been deleted, and what it commits there is lost.
  Status check_files() {
    for (auto& [suffix, opened] : files_) {
      struct stat found{};
      const ino_t now = ::stat((file_ + suffix).c_str(), &found) == 0 ? found.st_ino : 0;
      if (opened != 0 && now != opened) {
        return fail("{}{}: it has been deleted or replaced", file_, suffix);
      }
      opened = now;
    }
    return {};
  }

  SqliteHandle handle_;
  std::string file_;
  /// Each suffix, with the inode that its file had when it was first seen.
  std::array<std::pair<const char*, ino_t>, 2> files_{{{"", 0}, {"-wal", 0}}};
};

}  // namespace

Result<std::unique_ptr<SqlConnection>> connect_sqlite(const std::filesystem::path& file,
                                                      std::chrono::seconds timeout,
                                                      IfMissing if_missing) {
  if (std::error_code error; if_missing == IfMissing::fail && !exists(file, error)) {
    return fail("{}: it is gone; restore it, or restart the server to begin an empty leaderboard",
                file.string());
  }
  // A relative name that starts with `file:` would be taken for a URI.
  const std::filesystem::path plain = std::filesystem::path(".") / file;
  sqlite3* opened = nullptr;
  const int code = sqlite3_open(plain.c_str(), &opened);
  auto connection =
      std::make_unique<SqliteConnection>(SqliteHandle(opened, sqlite3_close), file.string());
  CHICANE_TRY(code == SQLITE_OK ? connection->configure(timeout) : connection->last_error());
  return std::unique_ptr<SqlConnection>(std::move(connection));
}

}  // namespace chicane
