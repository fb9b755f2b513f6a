// The database: SQLite, or PostgreSQL when servers share it. The other files of this folder have
// what can be done in a transaction.
#pragma once

#include <atomic>
#include <functional>
#include <type_traits>

#include "server/database/enrolment.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

struct StoreSettings {
  /// It is used if there is no URL.
  std::filesystem::path sqlite_file;
  std::string postgres_url;
  std::chrono::seconds timeout{5};
  /// Null for a connection that has nothing to do with the boards.
  std::shared_ptr<Enrolment> enrolment;
  /// Shared by the copies of these settings. Once it is set, a missing SQLite file is an error.
  std::shared_ptr<std::atomic<bool>> has_connected = std::make_shared<std::atomic<bool>>();
};

/// One connection, for one thread at a time. It is made when it is first needed, and made again
/// after any error. Each transaction finds the server's enrolment up to date.
class Store {
 public:
  explicit Store(StoreSettings settings) : settings_(std::move(settings)) {}

  /// Connects, migrates and enrols, unless it is connected. For a moment after a failure it fails
  /// again at once, so that a queue of callers does not wait out the time-out one by one.
  Status connect();

  /// Whether the last `connect` found a database that waiting will not mend: one with tables from a
  /// later version, or with the wrong encoding.
  bool is_unfit() const { return unfit_; }

  /// Only with an enrolment.
  std::shared_ptr<const HostedBoards> hosted() const { return settings_.enrolment->hosted(); }

  /// The next transaction connects again.
  void disconnect() { connection_.reset(); }

  /// Runs `work(transaction, arguments...)`, and gives its answer if the transaction commits.
  template <class Work, class... Arguments>
  auto transact(SqlAccess access, Work work, const Arguments&... arguments) {
    using Answer = std::invoke_result_t<Work, Transaction&, const Arguments&...>;
    Answer answer{};
    const Status done = run(access, [&](Transaction& sql) { answer = work(sql, arguments...); });
    return done ? Result<Answer>(std::move(answer)) : Result<Answer>(done.error());
  }

 private:
  Status open();
  Status begin(SqlAccess access);
  Status begin_connected(SqlAccess access);
  Status run(SqlAccess access, const std::function<void(Transaction&)>& work);

  StoreSettings settings_;
  std::unique_ptr<SqlConnection> connection_;
  Status last_attempt_;
  std::chrono::steady_clock::time_point next_attempt_;
  bool unfit_ = false;
};

}  // namespace chicane
