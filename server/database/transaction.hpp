#pragma once

#include <charconv>
#include <initializer_list>
#include <optional>

#include <fmt/format.h>

#include "server/database/connection.hpp"

namespace chicane {

inline std::int64_t sql_number(const std::string& field) {
  std::int64_t number = 0;
  std::from_chars(field.data(), field.data() + field.size(), number);
  return number;
}

/// For `IN (...)`. Numbers need no quoting, and there can be more than a statement has parameters.
inline std::string sql_list(std::span<const std::int64_t> numbers) {
  return numbers.empty() ? "NULL" : fmt::format("{}", fmt::join(numbers, ","));
}

/// Statements that are checked once, at the end. After one fails, the rest do nothing and find no
/// rows, and `commit` gives that first error.
class Transaction {
 public:
  using Values = std::initializer_list<SqlValue>;

  /// The connection has begun a transaction.
  explicit Transaction(SqlConnection& connection) : connection_(&connection) {}

  SqlRows run(const std::string& sql, Values values = {}) { return run_with(sql, values); }

  /// For a statement whose number of values varies.
  SqlRows run_with(const std::string& sql, std::span<const SqlValue> values) {
    Result<SqlRows> rows = status_ ? connection_->run(sql, values) : status_.error();
    if (!rows) {
      status_ = rows.error();
      return {};
    }
    return *std::move(rows);
  }

  /// The first field of the first row, if there is one.
  std::optional<std::string> text(const std::string& sql, Values values = {}) {
    SqlRows rows = run(sql, values);
    return rows.empty() ? std::nullopt : std::optional(std::move(rows.front().front()));
  }

  /// The same as a number, which is 0 for no row and for NULL.
  std::int64_t number(const std::string& sql, Values values = {}) {
    return sql_number(text(sql, values).value_or(""));
  }

  /// For each of the statements that follow.
  void allow(std::chrono::seconds time_limit) {
    status_ = status_ ? connection_->allow(time_limit) : status_;
  }

  void abandon(const Error& error) {
    if (status_) {
      status_ = error;
    }
  }

  const Status& status() const { return status_; }

  /// After an error, the connection is fit only to be closed.
  Status commit() { return status_ ? connection_->commit() : status_; }

 private:
  SqlConnection* connection_;
  Status status_;
};

}  // namespace chicane
