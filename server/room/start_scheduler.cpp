#include "server/room/start_scheduler.hpp"

#include <algorithm>
#include <utility>

namespace chicane {
namespace {

/// When no number of drivers is awaited, those who come with the first get this long to arrive.
constexpr std::chrono::seconds gathering{1};
/// A real-time start waits this long for drivers who are fetching the next track.
constexpr std::chrono::seconds reloading_grace{10};

}  // namespace

void StartScheduler::rest(Pace pace, Instant now) {
  gather();
  not_before_ = pace == Pace::realtime ? now + intermission : now;
  start_at_ = not_before_;
}

void StartScheduler::gather() {
  start_at_.reset();
  go_ = false;
  has_run_ = true;
  stragglers_until_ = never;
}

Hold StartScheduler::find_hold(const RoomSettings& settings, const Programme& programme,
                               const DriverCounts& drivers, Instant now) const {
  const SeasonHold season = programme.season_hold();
  if (season >= SeasonHold::recording || (season != SeasonHold::none && !go_)) {
    return Hold::admin;
  }
  if (drivers.loaded + settings.bots.size() == 0) {
    return Hold::drivers;
  }
  if (go_) {
    return Hold::none;
  }
  const bool lacks_regulars =
      settings.wait_for == 0 && drivers.missing > 0 && now < regulars_until_;
  if (((programme.is_first_session() || !has_run_) && drivers.loaded < settings.wait_for) ||
      (lacks_regulars && !has_run_)) {
    return Hold::drivers;
  }
  if (settings.mode != Mode::race || programme.session().kind == SessionKind::practice) {
    return Hold::none;
  }
  if (programme.start_rule() == StartRule::admin) {
    return Hold::admin;
  }
  const bool ready = (drivers.loaded > 0 && drivers.waiting == 0) || now >= stragglers_until_;
  return programme.start_rule() == StartRule::ready && !ready ? Hold::ready : Hold::none;
}

Instant StartScheduler::start_time(const RoomSettings& settings, const Programme& programme,
                                   const DriverCounts& drivers, Instant now) {
  const bool most_are_ready = 2 * drivers.waiting < drivers.loaded;
  stragglers_until_ = most_are_ready ? std::min(stragglers_until_, now + straggler_limit) : never;
  // A room that takes a championship over waits for its drivers, as one that has just opened does.
  if (std::exchange(stands_by_, programme.season_hold() == SeasonHold::elsewhere)) {
    regulars_until_.reset();
    has_run_ = false;
  }
  regulars_until_ = regulars_until_.value_or(now + regulars_limit);
  hold_ = find_hold(settings, programme, drivers, now);
  if (hold_ != Hold::none) {
    start_at_.reset();
    const bool awaits_regulars = drivers.missing > 0 && now < regulars_until_;
    return hold_ == Hold::ready ? stragglers_until_ : (awaits_regulars ? *regulars_until_ : never);
  }
  if (!start_at_) {
    const bool gathers = settings.wait_for == 0 && drivers.loaded > 0;
    start_at_ = std::max(not_before_, gathers ? now + gathering : now);
  }
  if (drivers.reloading > 0) {
    return settings.pace == Pace::realtime ? *start_at_ + reloading_grace : never;
  }
  return *start_at_;
}

}  // namespace chicane
