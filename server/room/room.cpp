#include "server/room/room.hpp"

namespace chicane {
namespace {

/// A live session is updated for every tick, and its members need not be looked at so often.
constexpr std::chrono::milliseconds member_check_interval{20};
constexpr std::chrono::milliseconds progress_interval_per_lap{2};

}  // namespace

Room::Room(const RoomSettings& settings, std::uint64_t entropy, Outbox& outbox,
           RoomObserver& observer, Planner planner)
    : state_{.context = {settings, outbox, observer, Random(entropy)},
             .programme = Programme(settings, std::move(planner))} {}

RoomView Room::view() const {
  RoomView view{.roster = roster_of(state_),
                .track = state_.programme.track_index(),
                .session = state_.programme.session(),
                .drivers = state_.membership.members.size() - state_.membership.spectators()};
  if (state_.session) {
    view.placings = state_.session->placings();
    view.progress = state_.session->progress();
  }
  return view;
}

DueTicks Room::update(Instant now) {
  next_wake_ = never;
  if (state_.closed) {
    return {};
  }
  const bool checks_members =
      !state_.session || settings().pace == Pace::stepped || now >= next_member_check_;
  if (checks_members) {
    next_member_check_ = now + member_check_interval;
    wake_by(clients_.drop_laggards(now));
  }
  wake_by(sessions_.watch_for_desertion(now));
  if (!state_.session) {
    start_when_due(now);
  }
  DueTicks due;
  if (state_.session) {
    clients_.retire_absentees(now);
    if (checks_members) {
      place_spectators();
      wake_by(snapshots_.update(state_, now));
    }
    due = ticks_.advance(*state_.session, settings().pace, now);
    wake_by(due.next_at);
    if (state_.session->is_over()) {
      sessions_.end_session();
      sessions_.move_on(now);
      wake_by(now);
    } else {
      report_progress(now);
    }
  }
  wake_by(rosters_.update(state_, now));
  return due;
}

void Room::start_when_due(Instant now) {
  wake_by(sessions_.start_when_due(now));
  if (state_.session) {
    ticks_ = TickScheduler(now);
    next_progress_report_ = now;
  }
}

/// In a time trial, the run that a spectator watches may have ended.
void Room::place_spectators() {
  for (const auto& [peer, member] : state_.membership.members) {
    if (member.spectator && member.loaded && state_.authority_of(peer) == nullptr) {
      state_.session->add_spectator(peer);
    }
  }
}

/// The more laps there are to write down, the more seldom it is done.
void Room::report_progress(Instant now) {
  if (now < next_progress_report_) {
    return;
  }
  next_progress_report_ = now + std::chrono::seconds(1);
  if (const std::optional<Results> results = state_.session->take_new_results()) {
    next_progress_report_ += progress_interval_per_lap * std::ssize(results->log.laps);
    state_.context.observer.trial_progressed(*results);
  }
}

bool Room::is_busy() const {
  const bool is_endless =
      settings().mode == Mode::time_trial && state_.programme.session().laps == 0;
  return state_.session && (!is_endless || state_.membership.has_drivers());
}

void Room::reconfigure(RoomSettings settings, Instant now) {
  CHICANE_ASSERT(!is_busy());
  sessions_.end_session();
  sessions_.reconfigure(std::move(settings), now);
}

Status Room::go() {
  if (state_.session) {
    return fail("a session is under way already");
  }
  if (state_.membership.count_drivers().loaded + settings().bots.size() == 0) {
    return fail("there is no driver to start with");
  }
  CHICANE_TRY(state_.context.observer.check_disk());
  state_.start.give_go();
  return {};
}

Status Room::restart(Instant now) {
  if (!state_.session) {
    return fail("no session is under way");
  }
  sessions_.end_session();
  state_.start.rest(settings().pace, now);
  return {};
}

Status Room::skip(Instant now) {
  sessions_.end_session();
  sessions_.move_on(now);
  return {};
}

Status Room::penalise(std::string_view name, std::int16_t seconds) {
  return state_.session ? state_.session->penalise(name, seconds) : fail("no session is under way");
}

void Room::forget_best_laps(const PublicKey& driver) {
  if (state_.session) {
    state_.session->forget_best_laps(driver);
  }
}

}  // namespace chicane
