#include "server/room/session_scheduler.hpp"

#include <algorithm>
#include <limits>

#include "server/room/line_up.hpp"

namespace chicane {
namespace {

/// While a start waits for the disk or for a plan, neither of which wakes the room.
constexpr std::chrono::milliseconds recheck_interval{20};

constexpr std::chrono::milliseconds newcomer_interval{250};

bool is_house_driver(const RoomSettings& settings, const PublicKey& key) {
  return std::ranges::count(settings.bots, key, &Identity::key) > 0 ||
         std::ranges::count(settings.fillers, key, &Identity::key) > 0;
}

}  // namespace

void SessionScheduler::follow_plan(Instant now) {
  const std::uint32_t round = room_->programme.round().id;
  if (room_->programme.follow_plan()) {
    admission_->dismiss_ineligible();
  }
  if (room_->programme.round().id != round) {
    clients_->send_welcome(now);
  }
}

std::vector<PublicKey> SessionScheduler::remote_regulars() const {
  const SeasonPlan* season = room_->programme.season();
  std::vector<PublicKey> keys = season != nullptr ? season->regulars : std::vector<PublicKey>();
  std::erase_if(keys,
                [&](const PublicKey& key) { return is_house_driver(room_->settings(), key); });
  return keys;
}

Instant SessionScheduler::start_when_due(Instant now) {
  follow_plan(now);
  if (room_->settings().once && room_->programme.season_hold() == SeasonHold::finished) {
    close({Farewell::finished, "the championship is over"});
    return never;
  }
  const Instant start_at = room_->start.start_time(
      room_->settings(), room_->programme, room_->membership.count_drivers(remote_regulars()), now);
  if (now < start_at) {
    return start_at;
  }
  if (admission_->dismiss_unaffordable()) {
    return now;
  }
  if (!room_->context.observer.check_disk() || !room_->programme.has_plans()) {
    return now + recheck_interval;
  }
  start_session();
  return never;
}

void SessionScheduler::start_session() {
  const RoomSettings& settings = room_->settings();
  Programme& programme = room_->programme;
  const std::vector<Entrant> entrants = line_up(settings, programme, room_->membership, random_);
  CHICANE_ASSERT(!room_->session && room_->membership.absentees.empty());
  CHICANE_ASSERT(!entrants.empty() && entrants.size() <= settings.seats);

  room_->has_had_session = true;
  const Venue& venue = programme.round().venue;
  room_->log("{} starts on {}; drivers: {}", describe_session(settings.mode, programme.session()),
             venue.track->spec().name, entrants.size());
  room_->session =
      settings.mode == Mode::race
          ? start_race(room_->context, venue, programme.session(), entrants, programme.fixture())
          : start_time_trial(room_->context, venue, programme.session(), entrants);
  for (const auto& [peer, member] : room_->membership.members) {
    if (member.drives()) {
      room_->context.observer.remote_driver_entered(member.driver, member.origin);
    }
  }
  programme.plan_next_round();
}

void SessionScheduler::resume_session(InterruptedSession interrupted, Instant now) {
  CHICANE_ASSERT(!room_->session && room_->membership.members.empty());
  Programme& programme = room_->programme;
  if (interrupted.plan) {
    programme.receive(*interrupted.plan, false);
    programme.follow_plan();
  } else {
    programme.go_to(interrupted.notes.place);
  }
  std::vector<Entrant> entrants;
  entrants.reserve(interrupted.notes.holders.size());
  for (const SeatHolder& holder : interrupted.notes.holders) {
    Entrant entrant{.driver = holder.driver,
                    .car = holder.car,
                    .seed = holder.seed,
                    .skill = room_->settings().bot_skill,
                    .yields = holder.yields};
    if (holder.remote) {
      // Connections are numbered from the other end.
      entrant.peer = std::numeric_limits<PeerId>::max() - holder.seat;
      room_->membership.absentees[*entrant.peer] = {holder.driver, now + return_limit};
    } else {
      entrant.plan = programme.round().plans.at(holder.car).get();
    }
    entrant.ballast_kg = programme.ballast_kg(entrant);
    entrants.push_back(std::move(entrant));
  }
  if (interrupted.notes.paused) {
    room_->pause.hold();
  } else {
    room_->pause.await_drivers(room_->membership, now);
  }
  room_->log("session {} is resumed at tick {}, and waits for {}", interrupted.id,
             interrupted.heat.tick(), interrupted.notes.paused ? "an admin" : "its drivers");
  room_->session = resume_race(room_->context, std::move(interrupted), entrants);
  programme.plan_next_round();
}

// A goodbye would end a program, so those who are in the session only find the server gone.
void SessionScheduler::suspend(const message::Goodbye& goodbye) {
  room_->log("session {} is kept for the next start", room_->session->id());
  Membership& membership = room_->membership;
  std::erase_if(membership.members, [&](const auto& entry) {
    return room_->authority_of(entry.first) != nullptr ||
           membership.former_peer_of(entry.second.driver);
  });
  room_->session.reset();
  room_->pause.lift();
  close(goodbye);
}

void SessionScheduler::end_session(Settlement settlement) {
  if (!room_->session) {
    return;
  }
  SessionResult result = room_->session->end();
  CHICANE_ASSERT(!result.placings.empty());
  if (room_->programme.session().kind == SessionKind::qualifying) {
    room_->programme.set_qualifying(room_->session->id(), result.results, result.decisions);
  }
  if (const SeasonPlan* season = room_->programme.season()) {
    result.fixture = season->fixture;
    result.settlement = settlement;
  }
  room_->context.observer.session_ended(result);
  room_->session.reset();
  room_->pause.lift();
  room_->membership.absentees.clear();
}

// A round is not used up by a race that nobody finished, as when the server's link has failed. But
// house drivers alone would fail again, for ever.
void SessionScheduler::finish_session(Instant now) {
  const auto is_remote = [&](const Placing& placing) {
    return !is_house_driver(room_->settings(), placing.driver.key);
  };
  const bool is_void = room_->programme.has_season() && room_->programme.is_last_session() &&
                       !room_->session->has_finisher() &&
                       std::ranges::any_of(room_->session->placings(), is_remote);
  end_session(is_void ? Settlement::none : Settlement::counted);
  if (is_void && !room_->settings().once) {
    room_->log("nobody finished, so the race will be run again");
    room_->start.rest(room_->settings().pace, now);
  } else {
    move_on(now);
  }
}

// Qualifying that is cut short still sets the grid. A race that is cut short gives no points.
Status SessionScheduler::skip(Instant now) {
  const Programme& programme = room_->programme;
  if (room_->session) {
    end_session(programme.is_last_session() ? Settlement::skipped : Settlement::counted);
  } else if (programme.has_season()) {
    CHICANE_TRY(check_season());
    room_->context.observer.fixture_skipped(programme.season()->fixture);
  }
  move_on(now);
  return {};
}

Status SessionScheduler::check_season() const {
  const SeasonHold hold = room_->programme.season_hold();
  if (hold == SeasonHold::recording) {
    return fail("the last session is not on record yet; try again in a moment");
  }
  if (hold == SeasonHold::elsewhere) {
    return fail("this server only stands by; give the order to the one that runs the championship");
  }
  return hold == SeasonHold::finished ? fail("the championship is over") : Status();
}

void SessionScheduler::move_on(Instant now) {
  CHICANE_ASSERT(!room_->session);
  if (room_->settings().once && room_->programme.is_last_session()) {
    close({Farewell::finished, "the session is over"});
    return;
  }
  const std::uint32_t round = room_->programme.round().id;
  room_->programme.advance();
  room_->start.rest(room_->settings().pace, now);
  if (room_->programme.round().id != round) {
    clients_->send_welcome(now);
  }
}

/// Fillers do not race on alone, and the next visitor does not inherit half a round. But an admin
/// may well hold a race long after its qualifying.
Instant SessionScheduler::watch_for_desertion(Instant now) {
  const RoomSettings& settings = room_->settings();
  const Session* session = room_->session.get();
  const bool deserted = settings.bots.empty() && !room_->membership.has_drivers();
  const Programme& programme = room_->programme;
  // In a season, the times of those who have left still count when the clock runs out.
  const bool runs_out = programme.has_season() && !programme.is_last_session();
  const bool stops =
      session != nullptr && !runs_out && (settings.mode == Mode::race || !settings.fillers.empty());
  const bool rewinds = !programme.has_season() && !programme.is_first_session() &&
                       settings.start != StartRule::admin;
  if (!deserted || settings.once || !(stops || rewinds)) {
    abandon_at_ = never;
    return never;
  }
  // A stepped session would not wait, but run on as fast as its fillers can drive.
  const bool runs_away =
      session != nullptr && settings.pace == Pace::stepped && !settings.fillers.empty();
  abandon_at_ = std::min(abandon_at_, runs_away ? now : now + desertion_limit);
  if (now < abandon_at_) {
    return abandon_at_;
  }
  if (session != nullptr && session->progress().phase >= RacePhase::chequered_flag) {
    return never;  // It is about to end by itself.
  }
  room_->log("everybody has left");
  end_session();
  if (rewinds) {
    room_->programme.rewind();
  }
  room_->start.rest(settings.pace, now);
  abandon_at_ = never;
  return never;
}

// A championship's race counts, and one that an admin starts or pauses is the admin's to end.
bool SessionScheduler::would_give_way() const {
  const RoomSettings& settings = room_->settings();
  const Programme& programme = room_->programme;
  const bool is_casual = settings.mode == Mode::race && settings.pace == Pace::realtime &&
                         !settings.once && !programme.has_season() &&
                         programme.start_rule() != StartRule::admin && !room_->pause.is_on() &&
                         !room_->drain.is_on();
  if (!room_->session || !is_casual || programme.session().kind != SessionKind::race) {
    return false;
  }
  const std::vector<Placing> placings = room_->session->placings();
  return !placings.empty() && std::ranges::all_of(placings, [&](const Placing& placing) {
    return is_house_driver(settings, placing.driver.key) ||
           placing.standing.status == RaceStatus::retired;
  });
}

void SessionScheduler::give_way_to_newcomer(Instant now) {
  if (!room_->session || now < next_look_for_newcomer_) {
    return;
  }
  next_look_for_newcomer_ = now + newcomer_interval;
  const Membership& membership = room_->membership;
  const bool has_newcomer = std::ranges::any_of(membership.members, [&](const auto& entry) {
    return entry.second.drives() && !room_->has_live_car(entry.first);
  });
  if (has_newcomer && membership.count_drivers().loaded >= room_->settings().wait_for &&
      would_give_way()) {
    room_->log("only house drivers are racing, so the race starts again");
    end_session();
    room_->start.gather();
  }
}

void SessionScheduler::close(const message::Goodbye& goodbye) {
  end_session();
  for (const auto& [peer, member] : std::exchange(room_->membership.members, {})) {
    room_->context.outbox.dismiss(peer, goodbye);
  }
  room_->closed = true;
}

void SessionScheduler::reconfigure(RoomSettings settings, Instant now) {
  CHICANE_ASSERT(!room_->session && settings.name == room_->settings().name);
  if (settings.seed != room_->settings().seed) {
    random_ = Random(settings.seed);
  }
  room_->context.settings = std::move(settings);
  room_->context.observer.reconfigured(room_->settings());
  room_->programme.revise(room_->settings());
  room_->log("the new settings are in force");
  admission_->dismiss_ineligible();
  clients_->send_welcome(now);
}

}  // namespace chicane
