#include "server/database/store.hpp"

#include "server/database/schema.hpp"

namespace chicane {
namespace {

constexpr std::chrono::milliseconds reconnect_pause{500};

}  // namespace

Status Store::connect() {
  if (!connection_ && (last_attempt_ || std::chrono::steady_clock::now() >= next_attempt_)) {
    last_attempt_ = open();
    next_attempt_ = std::chrono::steady_clock::now() + reconnect_pause;
  }
  return last_attempt_;
}

Status Store::open() {
  const IfMissing if_missing = *settings_.has_connected ? IfMissing::fail : IfMissing::create;
  Result<std::unique_ptr<SqlConnection>> connection =
      settings_.postgres_url.empty()
          ? connect_sqlite(settings_.sqlite_file, settings_.timeout, if_missing)
          : connect_postgres(settings_.postgres_url, settings_.timeout);
  CHICANE_TRY(connection);
  const Status fit = (*connection)->check_fit();
  unfit_ = !fit;
  CHICANE_TRY(fit ? (*connection)->begin(SqlAccess::write) : fit);
  Transaction sql(**connection);
  unfit_ = !migrate_schema(sql);
  CHICANE_TRY(sql.commit());
  CHICANE_TRY(settings_.enrolment ? settings_.enrolment->enrol_afresh(**connection) : Status());
  connection_ = *std::move(connection);
  *settings_.has_connected = true;
  return {};
}

Status Store::begin(SqlAccess access) {
  // A connection that has been idle may have been dropped, with nothing wrong with the database.
  if (connection_ && begin_connected(access)) {
    return {};
  }
  connection_.reset();
  const Status connected = connect();
  return connected ? connection_->begin(access) : connected;
}

Status Store::begin_connected(SqlAccess access) {
  CHICANE_TRY(settings_.enrolment ? settings_.enrolment->keep_up(*connection_) : Status());
  return connection_->begin(access);
}

Status Store::run(SqlAccess access, const std::function<void(Transaction&)>& work) {
  Status status = begin(access);
  if (status) {
    Transaction sql(*connection_);
    // Another server may have been upgraded since this one connected.
    if (check_schema(sql)) {
      work(sql);
    }
    status = sql.commit();
  }
  if (!status) {
    connection_.reset();
  }
  return status;
}

}  // namespace chicane
