#include "server/room/room.hpp"

namespace chicane {
namespace {

/// A live session is updated for every tick, and its members need not be looked at so often.
constexpr std::chrono::milliseconds member_check_interval{20};
constexpr std::chrono::milliseconds progress_interval_per_lap{2};

}  // namespace

Room::Room(const RoomSettings& settings, std::uint64_t entropy, Outbox& outbox,
           RoomObserver& observer, Planner planner)
    : state_{.context = {settings, outbox, observer, entropy},
             .programme = Programme(settings, std::move(planner))} {}

RoomView Room::view() const {
  RoomView view{.roster = roster_of(state_),
                .track = state_.programme.track_index(),
                .session = state_.programme.session(),
                .drivers = state_.membership.members.size() - state_.membership.spectators(),
                .absent_drivers = state_.membership.absentees.size(),
                .paused = state_.pause.is_on(),
                .paused_by_admin = state_.pause.is_held(),
                .draining = state_.drain.is_on(),
                .closed = state_.closed,
                .has_had_session = state_.has_had_session};
  if (const SeasonPlan* season = state_.programme.season()) {
    view.fixture = season->fixture;
  }
  if (state_.session) {
    view.placings = state_.session->placings();
    view.progress = state_.session->progress();
    view.session_id = state_.session->id();
    view.gives_way = sessions_.would_give_way();
  } else {
    view.season_hold = state_.programme.season_hold();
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
    wake_by(clients_.send_heartbeats(now));
    wake_by(state_.chat.update(state_.membership, state_.context.outbox, now));
  }
  wake_by(sessions_.watch_for_desertion(now));
  sessions_.give_way_to_newcomer(now);
  watch_returns(now);
  if (state_.drain.is_on()) {
    const Instant close_at = drained_at(now);
    if (now >= close_at) {
      sessions_.close({Farewell::shutdown, "the server is being retired; join another room"});
      return {};
    }
    wake_by(close_at);
  }
  if (!state_.session) {
    start_when_due(now);
  }
  DueTicks due;
  if (state_.session) {
    if (checks_members) {
      place_spectators();
      wake_by(snapshots_.update(state_, now));
    }
    notes_.update(state_, now);
    due = run_session(now);
    wake_by(due.next_at);
    if (state_.session->is_over()) {
      rosters_.send_last(state_);
      sessions_.finish_session(now);
      wake_by(now);
    } else {
      report_progress(now);
    }
  }
  wake_by(rosters_.update(state_, now));
  return due;
}

void Room::watch_returns(Instant now) {
  if (!state_.pause.watch_returns(state_.membership, now)) {
    state_.log("nobody came back, so the session is filed as incomplete");
    sessions_.end_session();
    state_.start.rest(settings().pace, now);
  }
}

DueTicks Room::run_session(Instant now) {
  Pause& pause = state_.pause;
  if (pause.is_on() && now < pause.ends_at()) {
    pause.tell(state_.membership, *state_.session, state_.context.outbox, now);
    return {.next_at = std::min(pause.ends_at(), next_member_check_)};
  }
  if (pause.is_on()) {
    pause.lift();
    clients_.extend_absences(now);
    ticks_ = TickScheduler(now);
  }
  clients_.retire_absentees(now);
  return ticks_.advance(*state_.session, settings().pace, now);
}

void Room::start_when_due(Instant now) {
  wake_by(sessions_.start_when_due(now));
  if (state_.session) {
    ticks_ = TickScheduler::for_new_session(now);
    next_progress_report_ = now;
  }
}

/// In a time trial, the run that a spectator watches may have ended, or it may want another.
void Room::place_spectators() {
  for (const auto& [peer, member] : state_.membership.members) {
    if (member.spectator && member.loaded) {
      state_.session->place_spectator(peer, member.follows);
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

bool Room::is_endless() const {
  return settings().mode == Mode::time_trial && state_.programme.session().laps == 0;
}

bool Room::is_busy() const {
  return state_.session && (!is_endless() || state_.membership.has_drivers());
}

// House drivers alone are worth waiting for only where their result counts.
Instant Room::drained_at(Instant now) {
  if (!is_busy()) {
    return now;
  }
  const bool is_attended = std::ranges::any_of(state_.membership.members, [&](const auto& entry) {
    const Authority* authority = state_.authority_of(entry.first);
    return authority != nullptr && authority->seat_of(entry.first);
  });
  const bool counts = (state_.programme.has_season() || settings().once) && !state_.pause.is_held();
  return state_.drain.cut_off_at(!is_endless() && (is_attended || counts), now);
}

void Room::drain(Instant deadline, Instant now) {
  if (state_.closed || !state_.drain.begin(deadline) || !is_busy()) {
    return;
  }
  std::string notice = "This server is being retired. The room closes after this session";
  if (const Instant close_at = drained_at(now); close_at != never) {
    const auto left = std::chrono::ceil<std::chrono::minutes>(close_at - now);
    notice += fmt::format(", in {} min at the latest", std::max<std::int64_t>(left.count(), 1));
  }
  state_.log("{}", notice);
  state_.chat.notify(notice + ".");
}

void Room::reconfigure(RoomSettings settings, Instant now) {
  CHICANE_ASSERT(!is_busy());
  sessions_.end_session();
  sessions_.reconfigure(std::move(settings), now);
}

void Room::shut_down() {
  const message::Goodbye goodbye{Farewell::shutdown, "the server is stopping"};
  if (state_.pause.is_on() && state_.context.observer.can_resume()) {
    NoteTaker::write(state_);
    sessions_.suspend(goodbye);
  } else {
    sessions_.close(goodbye);
  }
}

Status Room::go() {
  if (state_.session) {
    return fail("a session is under way already");
  }
  CHICANE_TRY(sessions_.check_season());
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
  if (state_.drain.is_on()) {
    return fail("the server is being retired, and would not start the session again");
  }
  sessions_.end_session();
  state_.start.rest(settings().pace, now);
  return {};
}

Status Room::pause() {
  if (!state_.session) {
    return fail("no session is under way");
  }
  if (state_.pause.is_held()) {
    return fail("the session is paused already");
  }
  state_.session->flush();
  state_.pause.hold();
  return {};
}

Status Room::resume(Instant now) {
  if (!state_.pause.is_on() || state_.pause.is_counting_down()) {
    return fail("no session is paused");
  }
  state_.pause.count_down(now);
  return {};
}

Result<Decision> Room::decide(const Ruling& ruling) {
  if (!state_.session) {
    return fail("no session is under way; to amend one that has ended, give its id as the result");
  }
  return state_.session->decide(ruling);
}

void Room::set_decisions(const std::string& session_id, const std::vector<Decision>& decisions) {
  if (state_.session && state_.session->id() == session_id) {
    state_.session->set_decisions(decisions);
  }
  state_.programme.set_decisions(session_id, decisions);
}

void Room::forget_best_laps(const PublicKey& driver) {
  if (state_.session) {
    state_.session->forget_best_laps(driver);
  }
}

}  // namespace chicane
