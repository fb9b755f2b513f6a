#include "server/archive/sharing/session_courier.hpp"

#include <spdlog/spdlog.h>

#include "server/archive/sharing/fingerprint.hpp"
#include "server/archive/sharing/house_expiry.hpp"
#include "server/archive/sharing/session_counts.hpp"
#include "server/archive/sharing/shared_amendment.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// A session that has just ended, and an admin's order, wait for the round to end.
constexpr std::chrono::milliseconds courier_round_time{200};
constexpr std::size_t sessions_per_round = 128;
constexpr std::chrono::seconds removal_poll_interval{2};
constexpr std::chrono::seconds postponement{10};
/// A look at the limits adds up all house sessions.
constexpr std::chrono::minutes house_expiry_interval{1};

/// The row of a session in the folder, or null. Only an id without a tag can be another's.
Result<const KnownSession*> row_of_copy(SessionSpool& spool, const std::string& id,
                                        std::span<const KnownSession> known) {
  std::vector<const KnownSession*> namesakes;
  for (const KnownSession& row : known) {
    if (row.id == id || row.first_id == id) {
      namesakes.push_back(&row);
    }
  }
  if (namesakes.empty() || has_tag(id)) {
    return namesakes.empty() ? nullptr : namesakes.front();
  }
  const Result<std::string> own = spool.ask(&SessionSpool::fingerprint, id);
  CHICANE_TRY(own);
  for (const KnownSession* row : namesakes) {
    if (row->is_removed ? fingerprints_agree(row->fingerprint, *own)
                        : fingerprint_covers(row->fingerprint, *own)) {
      return row;
    }
  }
  return nullptr;
}

}  // namespace

SessionCourier::SessionCourier(const ArchiveSettings& settings, SessionSpool& spool)
    : settings_(&settings),
      spool_(&spool),
      store_(settings.database->settings),
      decisions_(settings, spool, store_) {}

bool SessionCourier::work() {
  decisions_.look();
  const Result<bool> round = do_round();
  note_outcome(round);
  return round && *round;
}

Result<bool> SessionCourier::do_round() {
  const bool has_copies = spool_->ask(&SessionSpool::has_sessions);
  if (is_away_ || (has_copies && Clock::now() >= next_poll_)) {
    CHICANE_TRY(poll_removals());
  }
  // What has come back may be another database, or a backup.
  if (std::exchange(is_away_, false)) {
    spdlog::info("the database takes sessions again");
    const std::vector<std::string> delivered = spool_->ask(&SessionSpool::delivered);
    doubted_.insert(delivered.begin(), delivered.end());
    last_removal_ = 0;
    decisions_.forget();
    postponed_.clear();
  }
  const Result<bool> has_more = deliver_some();
  CHICANE_TRY(has_more);
  const Result<bool> has_upkeep = Clock::now() >= next_upkeep_ ? do_upkeep() : false;
  if (!has_upkeep) {
    CHICANE_TRY(poll_removals());
    spdlog::error("stored sessions cannot be changed: {}", printable(has_upkeep.error().message));
    next_upkeep_ = Clock::now() + postponement;
  }
  return *has_more || (has_upkeep && *has_upkeep);
}

Result<bool> SessionCourier::do_upkeep() {
  const Result<bool> has_more = decisions_.catch_up(Clock::now() + courier_round_time);
  CHICANE_TRY(has_more);
  return *has_more ? has_more : expire_some();
}

void SessionCourier::note_outcome(const Result<bool>& round) {
  DeliveryState state = postponed_.empty() ? DeliveryState::working : DeliveryState::some_fail;
  if (!round) {
    state = DeliveryState::database_away;
    if (!std::exchange(is_away_, true)) {
      spdlog::warn("sessions wait in the data folder: {}", printable(round.error().message));
    }
  }
  spool_->ask(&SessionSpool::set_state, state);
}

Status SessionCourier::poll_removals() {
  const auto removals = store_.transact(SqlAccess::read, removals_after, last_removal_);
  CHICANE_TRY(removals);
  for (const auto& [number, id] : *removals) {
    last_removal_ = number;
    doubted_.insert(id);
  }
  next_poll_ = Clock::now() + removal_poll_interval;
  return {};
}

Result<bool> SessionCourier::deliver_some() {
  if (Clock::now() >= next_retry_) {
    doubted_.merge(std::exchange(postponed_, {}));
    next_retry_ = Clock::now() + postponement;
  }
  std::vector<std::string> ids =
      spool_->ask(&SessionSpool::undelivered, sessions_per_round, postponed_);
  for (auto next = doubted_.begin(); next != doubted_.end() && ids.size() < sessions_per_round;
       ++next) {
    if (std::ranges::count(ids, *next) == 0) {
      ids.push_back(*next);
    }
  }
  if (ids.empty()) {
    return false;
  }
  const Clock::time_point round_end = Clock::now() + courier_round_time;
  const auto known = store_.transact(SqlAccess::read, known_sessions, ids);
  CHICANE_TRY(known);
  for (const std::string& id : ids) {
    if (const Status done = reconcile(id, *known); !done) {
      CHICANE_TRY(poll_removals());
      spdlog::log(postponed_.empty() ? spdlog::level::err : spdlog::level::debug,
                  "session {} is not delivered yet: {}", id, printable(done.error().message));
      postponed_.insert(id);
    }
    doubted_.erase(id);
    if (Clock::now() >= round_end) {
      break;
    }
  }
  return true;
}

Status SessionCourier::reconcile(const std::string& id, std::span<const KnownSession> known) {
  if (!spool_->ask(&SessionSpool::has, id)) {
    return {};
  }
  const Result<const KnownSession*> row = row_of_copy(*spool_, id, known);
  CHICANE_TRY(row);
  if (*row == nullptr) {
    return deliver(id, std::ranges::count(known, id, &KnownSession::id) > 0);
  }
  if ((*row)->is_removed) {
    return spool_->ask(&SessionSpool::drop, id);
  }
  spool_->ask(&SessionSpool::mark_delivered, id, (*row)->id);
  return {};
}

// One transaction holds all of a session, so a crash leaves the database with all or nothing.
Status SessionCourier::deliver(const std::string& id, bool is_id_taken) {
  const Clock::time_point start = Clock::now();
  Result<std::optional<SessionParcel>> packed = spool_->ask(&SessionSpool::pack, id);
  CHICANE_TRY(packed);
  std::optional<SessionParcel>& parcel = *packed;
  if (!parcel) {
    return {};
  }
  CHICANE_TRY(is_id_taken ? rename_parcel(*parcel) : Status());
  const SessionSender sender{settings_->database->server_key,
                             spool_->ask(&SessionSpool::folder_id)};
  const Result<bool> inserted = store_.transact(SqlAccess::write_rows, [&](Transaction& sql) {
    if (!insert_session(sql, *parcel, sender)) {
      return false;
    }
    if (parcel->has_results) {
      list_drivers(sql, parcel->id, parcel->drivers);
      // Damaged results are delivered as they are.
      std::ignore = amend_shared_results(sql, parcel->id, settings_->decisions_on);
      count_session(sql, parcel->id, parcel->drivers);
    }
    return true;
  });
  CHICANE_TRY(inserted);
  // Otherwise another server has just taken the id, and the next round finds out for which session.
  if (*inserted) {
    if (is_id_taken) {
      spdlog::warn("the database has another session {}, so this one is {} there", id, parcel->id);
    }
    spdlog::debug("delivered session {} in {} ms", id,
                  (Clock::now() - start) / std::chrono::milliseconds(1));
    may_be_over_limits_ = may_be_over_limits_ || parcel->record.house;
    spool_->ask(&SessionSpool::mark_delivered, id, parcel->id);
  }
  return {};
}

Result<bool> SessionCourier::expire_some() {
  if (!may_be_over_limits_ || Clock::now() < next_expiry_) {
    return false;
  }
  Result<bool> has_found_any = expire_house_sessions(store_);
  if (has_found_any && !*has_found_any) {
    may_be_over_limits_ = false;
    next_expiry_ = Clock::now() + house_expiry_interval;
  }
  return has_found_any;
}

Status SessionCourier::remove(const std::string& id) {
  if (!is_archive_id(id)) {
    return no_stored_session(id);
  }
  const Result<std::string> own = spool_->ask(&SessionSpool::fingerprint, id);
  const Result<bool> removed = store_.transact(SqlAccess::write, remove_session, id,
                                               own ? std::optional(*own) : std::nullopt);
  CHICANE_TRY(within("the session is not removed", removed));
  if (!*removed) {
    return no_stored_session(id);
  }
  // If this fails, the next poll finds the removal.
  if (const auto known = store_.transact(SqlAccess::read, known_sessions, std::vector{id})) {
    return reconcile(id, *known);
  }
  return {};
}

}  // namespace chicane
