#include "server/room/start_scheduler.hpp"

#include <algorithm>

namespace chicane {
namespace {

/// When no number of drivers is awaited, those who come with the first get this long to arrive.
constexpr std::chrono::seconds gathering{1};
/// A real-time start waits this long for drivers who are fetching the next track.
constexpr std::chrono::seconds reloading_grace{10};

}  // namespace

void StartScheduler::rest(Pace pace, Instant now) {
  not_before_ = pace == Pace::realtime ? now + intermission : now;
  start_at_ = not_before_;
  go_ = false;
  stragglers_until_ = never;
}

Hold StartScheduler::find_hold(const RoomSettings& settings, const Programme& programme,
                               const DriverCounts& drivers, Instant now) const {
  if (drivers.loaded + settings.bots.size() == 0) {
    return Hold::drivers;
  }
  if (go_) {
    return Hold::none;
  }
  if (programme.is_first_session() && drivers.loaded < settings.wait_for) {
    return Hold::drivers;
  }
  if (settings.mode != Mode::race || programme.session().kind == SessionKind::practice) {
    return Hold::none;
  }
  if (settings.start == StartRule::admin) {
    return Hold::admin;
  }
  const bool ready = (drivers.loaded > 0 && drivers.waiting == 0) || now >= stragglers_until_;
  return settings.start == StartRule::ready && !ready ? Hold::ready : Hold::none;
}

Instant StartScheduler::start_time(const RoomSettings& settings, const Programme& programme,
                                   const DriverCounts& drivers, Instant now) {
  const bool most_are_ready = 2 * drivers.waiting < drivers.loaded;
  stragglers_until_ = most_are_ready ? std::min(stragglers_until_, now + straggler_limit) : never;
  hold_ = find_hold(settings, programme, drivers, now);
  if (hold_ != Hold::none) {
    start_at_.reset();
    return hold_ == Hold::ready ? stragglers_until_ : never;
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
