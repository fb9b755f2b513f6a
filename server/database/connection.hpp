// The little that the store needs of a database, so that its SQL is written once.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

using SqlValue = std::variant<std::int64_t, std::string, ByteView>;

/// A number is in decimal, a blob is its bytes, and NULL is empty.
using SqlRow = std::vector<std::string>;
using SqlRows = std::vector<SqlRow>;

enum class SqlAccess : std::uint8_t {
  /// Sees the database as it was at one moment.
  read,
  /// Excludes every other writer, in any process. Its commit is on disk when it returns.
  write,
  /// As `write`, but in PostgreSQL it excludes only the writers of the same rows.
  write_rows,
};

/// For one thread at a time. Destroying it rolls back its transaction.
class SqlConnection {
 public:
  virtual ~SqlConnection() = default;

  virtual Status begin(SqlAccess access) = 0;
  /// One statement, in which `$1` stands for the first value.
  virtual Result<SqlRows> run(const std::string& sql, std::span<const SqlValue> values) = 0;
  /// Gives each statement this long, until the transaction ends.
  virtual Status allow(std::chrono::seconds time_limit) = 0;
  virtual Status commit() = 0;

  /// Why no Chicane can use this database, if that is so.
  virtual Status check_fit() const { return {}; }
};

enum class IfMissing : std::uint8_t { create, fail };

/// `timeout` bounds each wait for another writer.
Result<std::unique_ptr<SqlConnection>> connect_sqlite(const std::filesystem::path& file,
                                                      std::chrono::seconds timeout,
                                                      IfMissing if_missing = IfMissing::create);

/// No error of these two repeats the password. `timeout` bounds connecting, and each statement.
Status check_postgres_url(const std::string& url);
Result<std::unique_ptr<SqlConnection>> connect_postgres(const std::string& url,
                                                        std::chrono::seconds timeout);

}  // namespace chicane
