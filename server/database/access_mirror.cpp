#include "server/database/access_mirror.hpp"

#include <spdlog/spdlog.h>

#include "server/database/lock_changes.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

constexpr std::chrono::seconds mirror_interval{1};
/// How soon a change on this server, or a wish for news, brings a round forward.
constexpr std::chrono::milliseconds mirror_reaction{100};
/// Keeps each statement of a first copy well within its time limit.
constexpr std::int64_t lock_revisions_at_once = 5000;

}  // namespace

AccessMirror::AccessMirror(const StoreSettings& settings, KnownLocks& locks)
    : store_(settings), enrolment_(settings.enrolment), locks_(&locks) {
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
    const bool is_urgent = locks_->take_wish_for_news() || judged_ != enrolment_->hosted();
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
  CHICANE_TRY(copy_locks(stop, latest->locks));
  if (copied_.locks == latest->locks) {
    locks_->catch_up(judged->claims);
    judged_ = std::move(judged);
  }
  return {};
}

Status AccessMirror::copy_locks(const std::stop_token& stop, std::int64_t latest) {
  if (latest < copied_.locks) {  // The database has been restored from a backup.
    copied_.locks = 0;
  }
  while (copied_.locks < latest && !stop.stop_requested()) {
    const std::int64_t last = std::min(latest, copied_.locks + lock_revisions_at_once);
    const auto locks = store_.transact(SqlAccess::read, read_changed_locks, copied_.locks, last);
    CHICANE_TRY(locks);
    locks_->learn(*locks);
    copied_.locks = last;
  }
  return {};
}

}  // namespace chicane
