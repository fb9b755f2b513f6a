#include "server/database/access_mirror.hpp"

#include <spdlog/spdlog.h>

#include "server/database/ban_changes.hpp"
#include "server/database/lock_changes.hpp"
#include "server/database/revisions.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::chrono::seconds mirror_interval{1};
/// How soon a change on this server, or a wish for news, brings a round forward.
constexpr std::chrono::milliseconds mirror_reaction{100};
/// Keeps each statement of a first copy well within its time limit.
constexpr std::int64_t lock_revisions_at_once = 5000;
constexpr std::size_t ban_changes_at_once = 2000;

}  // namespace

AccessMirror::AccessMirror(const StoreSettings& settings, KnownLocks& locks, SharedBans& bans)
    : store_(settings), enrolment_(settings.enrolment), locks_(&locks), bans_(&bans) {
  std::promise<void> first_round;
  first_round_ = first_round.get_future();
  thread_ = std::jthread([this, told = std::move(first_round)](
                             const std::stop_token& stop) mutable { run(stop, std::move(told)); });
}

void AccessMirror::run(const std::stop_token& stop, std::promise<void> first_round) {
  Status last = make_round(stop);
  first_round.set_value();
  auto due = std::chrono::steady_clock::now() + mirror_interval;
  while (!stop.stop_requested()) {
    std::this_thread::sleep_for(mirror_reaction);
    const bool is_urgent =
        last && (locks_->take_wish_for_news() || judged_ != enrolment_->hosted() ||
                 bans_->undelivered_count() > 0);
    if (!stop.stop_requested() && (is_urgent || std::chrono::steady_clock::now() >= due)) {
      const Status round = make_round(stop);
      if (!round && last) {
        spdlog::error("the shared locks and bans stay as they were: {}",
                      printable(round.error().message));
      }
      last = round;
      due = std::chrono::steady_clock::now() + mirror_interval;
    }
  }
}

Status AccessMirror::make_round(const std::stop_token& stop) {
  std::shared_ptr<const HostedBoards> judged = enrolment_->hosted();
  const Result<Revisions> latest = store_.transact(SqlAccess::read, latest_revisions);
  CHICANE_TRY(latest);
  CHICANE_TRY(copy_bans(latest->bans));
  CHICANE_TRY(copy_locks(stop, latest->locks));
  if (locks_copied_ == latest->locks) {
    locks_->catch_up(judged->claims);
    judged_ = std::move(judged);
  }
  return bans_->undelivered_count() > 0 ? deliver_bans() : Status();
}

Status AccessMirror::copy_bans(std::int64_t latest) {
  if (bans_copied_ != latest) {
    const std::int64_t after = bans_copied_ < latest ? bans_copied_.value_or(0) : 0;
    const auto changes = store_.transact(SqlAccess::read, read_ban_changes, after);
    CHICANE_TRY(changes);
    bans_->learn(*changes, after == 0);
    bans_copied_ = latest;
  }
  return {};
}

Status AccessMirror::deliver_bans() {
  std::vector<BanChange> changes = bans_->undelivered();
  changes.resize(std::min(changes.size(), ban_changes_at_once));
  const auto stored = store_.transact(SqlAccess::write_rows, store_ban_changes, changes);
  CHICANE_TRY(stored);
  bans_->learn(*stored, false);
  return {};
}

Status AccessMirror::copy_locks(const std::stop_token& stop, std::int64_t latest) {
  if (latest < locks_copied_) {  // The database has been restored from a backup.
    locks_copied_ = 0;
  }
  while (locks_copied_ < latest && !stop.stop_requested()) {
    const std::int64_t last = std::min(latest, locks_copied_ + lock_revisions_at_once);
    const auto locks = store_.transact(SqlAccess::read, read_changed_locks, locks_copied_, last);
    CHICANE_TRY(locks);
    locks_->learn(*locks);
    locks_copied_ = last;
  }
  return {};
}

}  // namespace chicane
