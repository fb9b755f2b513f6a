#include <array>

#include <libpq-fe.h>
#include <poll.h>

#include "server/database/connection.hpp"

namespace chicane {
namespace {

using PostgresHandle = std::unique_ptr<PGconn, decltype(&PQfinish)>;
using PostgresResult = std::unique_ptr<PGresult, decltype(&PQclear)>;
using PostgresDeadline = std::chrono::steady_clock::time_point;

constexpr Oid bytea_type = 17;
/// The advisory lock that every writer takes: "chicane" in ASCII.
constexpr std::int64_t writer_lock = 0x63686963616e65;

/// libpq's later lines are hints.
Error postgres_error(std::string_view message) {
  return fail("PostgreSQL: {}", message.substr(0, message.find('\n')));
}

std::string field_of(const PGresult* result, int row, int column) {
  const char* text = PQgetvalue(result, row, column);
  if (PQftype(result, column) != bytea_type) {
    return text;
  }
  std::size_t size = 0;
  const std::unique_ptr<unsigned char, decltype(&PQfreemem)> bytes(
      PQunescapeBytea(reinterpret_cast<const unsigned char*>(text), &size), PQfreemem);
  return {bytes.get(), bytes.get() + size};
}

SqlRows rows_of(const PGresult* result) {
  SqlRows rows(PQntuples(result));
  for (int row = 0; row < std::ssize(rows); ++row) {
    for (int column = 0; column < PQnfields(result); ++column) {
      rows[row].push_back(field_of(result, row, column));
    }
  }
  return rows;
}

/// It uses libpq's asynchronous calls, because the others wait for ever on a server that hangs.
class PostgresConnection final : public SqlConnection {
 public:
  PostgresConnection(PostgresHandle handle, std::chrono::seconds timeout)
      : handle_(std::move(handle)), timeout_(timeout), time_limit_(timeout) {}

  Status begin(SqlAccess access) override {
    time_limit_ = timeout_;
    // The second time-out frees the locks of a server that hangs, or loses its link.
    const std::string limits = fmt::format(
        "SET LOCAL statement_timeout = '{0}s';"
        "SET LOCAL idle_in_transaction_session_timeout = '{0}s';",
        timeout_.count());
    if (access == SqlAccess::read) {
      return run_script("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;" + limits);
    }
    const std::string lock = access == SqlAccess::write
                                 ? fmt::format("SELECT pg_advisory_xact_lock({})", writer_lock)
                                 : "";
    return run_script(
        fmt::format("BEGIN ISOLATION LEVEL READ COMMITTED; {}"
                    "SELECT set_config('synchronous_commit', 'local', true)"
                    " WHERE current_setting('synchronous_commit') = 'off'; {}",
                    limits, lock));
  }

  Status allow(std::chrono::seconds time_limit) override {
    time_limit_ = time_limit;
    return run_script(fmt::format("SET LOCAL statement_timeout = '{}s'", time_limit.count()));
  }

  Status commit() override { return run_script("COMMIT"); }

  /// SQL_ASCII stores any bytes as they come.
  Status check_fit() const override {
    const char* reported = PQparameterStatus(handle_.get(), "server_encoding");
    const std::string_view encoding = reported != nullptr ? reported : "UTF8";
    return encoding == "UTF8" || encoding == "SQL_ASCII"
               ? Status()
               : fail(
                     "the database's encoding is {}, which cannot hold every name; expected UTF8. "
                     "Make one with 'createdb --encoding=UTF8 --template=template0', and move "
                     "any laps with pg_dump",
                     encoding);
  }

  Result<SqlRows> run(const std::string& sql, std::span<const SqlValue> values) override {
    std::vector<std::string> texts(values.size());
    std::vector<const char*> pointers;
    std::vector<int> lengths;
    std::vector<int> binary;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto* bytes = std::get_if<ByteView>(&values[i]);
      if (const auto* number = std::get_if<std::int64_t>(&values[i])) {
        texts[i] = std::to_string(*number);
      } else {
        texts[i] =
            bytes ? std::string(bytes->begin(), bytes->end()) : std::get<std::string>(values[i]);
      }
      pointers.push_back(texts[i].c_str());
      lengths.push_back(static_cast<int>(texts[i].size()));
      binary.push_back(bytes ? 1 : 0);
    }
    const int sent = PQsendQueryParams(handle_.get(), sql.c_str(), static_cast<int>(values.size()),
                                       nullptr, pointers.data(), lengths.data(), binary.data(), 0);
    return sent == 1 ? await_rows() : last_error();
  }

 private:
  Error last_error() const { return postgres_error(PQerrorMessage(handle_.get())); }

  Status run_script(const std::string& sql) {
    const Result<SqlRows> rows =
        PQsendQuery(handle_.get(), sql.c_str()) == 1 ? await_rows() : last_error();
    return rows ? Status() : rows.error();
  }

  /// Sends and receives until `PQgetResult` would not block.
  Status await_result(PostgresDeadline deadline) {
    while (true) {
      const int unsent = PQflush(handle_.get());
      if (unsent < 0) {
        return last_error();
      }
      if (unsent == 0 && PQisBusy(handle_.get()) == 0) {
        return {};
      }
      const auto left =
          std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
      if (left.count() <= 0) {
        return fail("PostgreSQL: no answer within {} s", time_limit_.count());
      }
      pollfd socket{.fd = PQsocket(handle_.get()),
                    .events = static_cast<short>(unsent == 0 ? POLLIN : POLLIN | POLLOUT)};
      if (poll(&socket, 1, static_cast<int>(left.count())) > 0 &&
          PQconsumeInput(handle_.get()) == 0) {
        return last_error();
      }
    }
  }

  /// Those of the last statement that was sent.
  Result<SqlRows> await_rows() {
    const PostgresDeadline deadline = std::chrono::steady_clock::now() + time_limit_;
    SqlRows rows;
    while (true) {
      CHICANE_TRY(await_result(deadline));
      const PostgresResult result(PQgetResult(handle_.get()), PQclear);
      if (!result) {
        return rows;
      }
      const ExecStatusType status = PQresultStatus(result.get());
      if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
        return postgres_error(PQresultErrorMessage(result.get()));
      }
      rows = rows_of(result.get());
    }
  }

  PostgresHandle handle_;
  std::chrono::seconds timeout_;
  std::chrono::seconds time_limit_;  // Of this transaction's statements.
};

}  // namespace

Status check_postgres_url(const std::string& url) {
  const bool has_scheme = url.starts_with("postgresql://") || url.starts_with("postgres://");
  // With a bare @ or / in the password, libpq takes a part of it for the host, and quotes that in
  // its errors. So does its parser, whose message we therefore drop.
  const std::size_t at = url.find('@');
  const bool unambiguous =
      at == std::string::npos || (at == url.rfind('@') && at < url.find('/', url.find("://") + 3));
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> parsed(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  if (!has_scheme || !unambiguous || !parsed) {
    return fail(
        "the database URL is malformed; expected postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with %40 for any other @, %2F for a / and %25 for a % in the password");
  }
  return {};
}

Result<std::unique_ptr<SqlConnection>> connect_postgres(const std::string& url,
                                                        std::chrono::seconds timeout) {
  CHICANE_TRY(check_postgres_url(url));
  // The URL overrides what comes before it, and not what comes after.
  const std::string seconds = std::to_string(timeout.count());
  const std::array<const char*, 5> keys{"connect_timeout", "application_name", "dbname",
                                        "client_encoding"};
  const std::array<const char*, 5> values{seconds.c_str(), "chicane", url.c_str(), "UTF8"};
  PostgresHandle handle(PQconnectdbParams(keys.data(), values.data(), 1), PQfinish);
  if (PQstatus(handle.get()) != CONNECTION_OK || PQsetnonblocking(handle.get(), 1) != 0) {
    return postgres_error(PQerrorMessage(handle.get()));
  }
  // Otherwise libpq prints every notice on stderr.
  PQsetNoticeProcessor(handle.get(), [](void*, const char*) {}, nullptr);
  return std::unique_ptr<SqlConnection>(
      std::make_unique<PostgresConnection>(std::move(handle), timeout));
}

}  // namespace chicane
