// How a room runs its sessions.

#include "server/room/room.hpp"

#include <algorithm>
#include <utility>

#include "server/room/line_up.hpp"

namespace chicane {
namespace {

/// A stepped session that waits for nobody stops this often, to let the shell do its work.
constexpr std::uint32_t max_stepped_ticks_per_update = 64;

/// While a start waits for the disk or for a plan, neither of which wakes the room.
constexpr std::chrono::milliseconds recheck_interval{20};
constexpr std::chrono::milliseconds progress_interval_per_lap{2};

std::vector<PublicKey> grid_from(const std::vector<Placing>& qualifying) {
  std::vector<PublicKey> grid;
  for (const Placing& placing : qualifying) {
    if (placing.standing.best_lap_us) {
      grid.push_back(placing.driver.key);
    }
  }
  return grid;
}

}  // namespace

Room::Room(RoomSettings settings, std::uint64_t entropy, Outbox& outbox, RoomObserver& observer,
           Planner planner)
    : context_{std::move(settings), outbox, observer, Random(entropy)},
      programme_(context_.settings, std::move(planner)),
      starter_(context_.settings),
      random_(context_.settings.seed) {}

Authority* Room::authority_of(PeerId peer) const {
  return session_ ? session_->authority_of(peer) : nullptr;
}

message::Roster Room::make_roster() const {
  return {.room = settings().name,
          .mode = settings().mode,
          .session = programme_.session().kind,
          .under_way = session_ != nullptr,
          .hold = starter_.hold(),
          .spectators = static_cast<std::uint16_t>(membership_.spectators()),
          .lines = roster_lines(settings(), membership_,
                                session_ ? session_->lines() : std::vector<RosterLine>())};
}

RoomView Room::view() const {
  RoomView view{.roster = make_roster(),
                .round = programme_.round().number,
                .session = programme_.session(),
                .drivers = membership_.members.size() - membership_.spectators()};
  if (session_) {
    view.placings = session_->placings();
    view.progress = session_->progress();
  }
  return view;
}

void Room::send_roster(Instant now) {
  if (membership_.members.empty()) {
    return;
  }
  if (now >= roster_from_) {
    roster_from_ = now + roster_interval;
    if (message::Roster roster = make_roster(); roster != roster_) {
      roster_ = std::move(roster);
      const SharedBytes encoded = encode_message(roster_);
      if (session_) {
        roster_from_ += roster_byte_interval * std::ssize(*encoded);
      }
      for (const auto& [peer, member] : membership_.members) {
        if (member.arrived) {
          context_.outbox.send(peer, encoded);
        }
      }
    }
  }
  wake_by(roster_from_);
}

/// Finds each spectator a heat, and grants one snapshot, to whoever had its last longest ago.
void Room::serve_followers(Instant now) {
  std::pair<const PeerId, Member>* first = nullptr;
  for (auto& entry : membership_.members) {
    const auto& [peer, member] = entry;
    if (member.spectator && member.loaded && authority_of(peer) == nullptr) {
      session_->add_spectator(peer);
    }
    const Authority* authority = authority_of(peer);
    if (authority != nullptr && authority->wants_snapshot(peer) &&
        (first == nullptr || member.snapshot_from < first->second.snapshot_from)) {
      first = &entry;
    }
  }
  if (first == nullptr) {
    return;
  }
  auto& [peer, member] = *first;
  if (now >= std::max(snapshot_from_, member.snapshot_from)) {
    authority_of(peer)->grant_snapshot(peer);
    member.snapshot_from = now + client_snapshot_interval;
    snapshot_from_ = now + room_snapshot_interval;
  }
  wake_by(now + room_snapshot_interval);
}

DueTicks Room::update(Instant now) {
  next_wake_ = never;
  if (closed_) {
    return {};
  }
  // A live session is updated for every tick, and its members need not be looked at so often.
  constexpr std::chrono::milliseconds tending_interval{20};
  const bool tends = !session_ || settings().pace == Pace::stepped || now >= tend_from_;
  if (tends) {
    tend_from_ = now + tending_interval;
    drop_laggards(now);
  }
  watch_for_desertion(now);
  if (!session_) {
    start_when_due(now);
  }
  DueTicks due;
  if (session_) {
    retire_absentees(now);
    if (tends) {
      serve_followers(now);
    }
    due = advance_session(now);
  }
  if (session_ && session_->is_over()) {
    end_session();
    move_on(now);
  } else if (session_) {
    report_progress(now);
  }
  send_roster(now);
  return due;
}

void Room::start_when_due(Instant now) {
  const Instant start_at = starter_.start_time(programme_, membership_.turnout(), now);
  if (now < start_at) {
    wake_by(start_at);
  } else if (dismiss_unaffordable()) {
    wake_by(now);
  } else if (!context_.observer.check_disk() || !programme_.has_plans()) {
    wake_by(now + recheck_interval);
  } else {
    start_session(now);
  }
}

/// The more laps there are to write down, the more seldom it is done.
void Room::report_progress(Instant now) {
  if (now < progress_from_) {
    return;
  }
  progress_from_ = now + std::chrono::seconds(1);
  if (const std::optional<Results> results = session_->take_new_results()) {
    progress_from_ += progress_interval_per_lap * std::ssize(results->log.laps);
    context_.observer.trial_progressed(*results);
  }
}

void Room::start_session(Instant now) {
  const std::vector<Entrant> entrants = line_up(settings(), programme_, membership_, random_);
  const Venue& venue = programme_.round().venue;
  const bool racing = settings().mode == Mode::race;
  note("{} starts on {}; drivers: {}", describe_session(settings().mode, programme_.session()),
       venue.track->spec().name, entrants.size());
  session_ =
      (racing ? start_race : start_time_trial)(context_, venue, programme_.session(), entrants);
  for (const auto& [peer, member] : membership_.members) {
    if (member.drives()) {
      context_.observer.remote_driver_entered(member.driver, member.origin);
    }
  }
  programme_.plan_next_round();
  ticks_ = TickScheduler(now);
  roster_from_ = progress_from_ = now;
}

DueTicks Room::advance_session(Instant now) {
  const bool live = settings().pace == Pace::realtime;
  const DueTicks due = live ? ticks_.take(now) : DueTicks{};
  std::uint32_t left = live ? due.count : max_stepped_ticks_per_update;
  while (left > 0 && session_->advance()) {
    --left;
  }
  if (live) {
    wake_by(ticks_.next_tick_at());
  } else if (left == 0) {
    wake_by(now);
  }
  return due;
}

void Room::end_session() {
  const SessionResult result = session_->end();
  if (programme_.session().kind == SessionKind::qualifying) {
    programme_.set_grid(grid_from(result.placings));
  }
  context_.observer.session_ended(result);
  session_.reset();
  membership_.absentees.clear();
  roster_from_ = {};
}

void Room::move_on(Instant now) {
  if (settings().once && programme_.is_last_session()) {
    close({Farewell::finished, "the session is over"});
    return;
  }
  const std::uint32_t round = programme_.round().number;
  programme_.advance();
  starter_.rest(now);
  wake_by(now);
  if (programme_.round().number != round) {
    for (auto& [peer, member] : membership_.members) {
      member.awaited_since = std::exchange(member.loaded, false) ? now : member.awaited_since;
      context_.outbox.send(peer, programme_.round().welcome);
    }
  }
}

/// Fillers do not race on alone, and the next visitor does not inherit half a weekend. But an admin
/// may well hold a race long after its qualifying.
void Room::watch_for_desertion(Instant now) {
  const bool deserted = settings().bots.empty() && membership_.absentees.empty() &&
                        membership_.members.size() == membership_.spectators();
  const bool stops = session_ && (settings().mode == Mode::race || !settings().fillers.empty());
  const bool rewinds = !programme_.is_first_session() && settings().start != StartRule::admin;
  if (!deserted || settings().once || !(stops || rewinds)) {
    abandon_at_ = never;
    return;
  }
  // A stepped session would not wait, but run on as fast as its fillers can drive.
  const bool runs_away =
      session_ && settings().pace == Pace::stepped && !settings().fillers.empty();
  abandon_at_ = std::min(abandon_at_, runs_away ? now : now + desertion_limit);
  if (now < abandon_at_) {
    wake_by(abandon_at_);
    return;
  }
  if (session_ && session_->progress().phase >= RacePhase::chequered_flag) {
    return;  // It is about to end by itself.
  }
  note("everybody has left");
  if (session_) {
    end_session();
  }
  if (rewinds) {
    programme_.rewind();
  }
  starter_.rest(now);
  abandon_at_ = never;
}

void Room::close(const message::Goodbye& goodbye) {
  if (session_) {
    end_session();
  }
  for (const auto& [peer, member] : std::exchange(membership_.members, {})) {
    context_.outbox.dismiss(peer, goodbye);
  }
  closed_ = true;
}

Status Room::go() {
  if (session_) {
    return fail("a session is under way already");
  }
  if (membership_.turnout().loaded + settings().bots.size() == 0) {
    return fail("there is no driver to start with");
  }
  if (Status room = context_.observer.check_disk(); !room) {
    return room;
  }
  starter_.give_go();
  return {};
}

Status Room::restart(Instant now) {
  if (!session_) {
    return fail("no session is under way");
  }
  end_session();
  starter_.rest(now);
  return {};
}

Status Room::skip(Instant now) {
  if (session_) {
    end_session();
  }
  move_on(now);
  return {};
}

Status Room::penalise(std::string_view name, std::int16_t seconds) {
  return session_ ? session_->penalise(name, seconds) : fail("no session is under way");
}

void Room::forget_best_laps(const PublicKey& driver) {
  if (session_) {
    session_->forget_best_laps(driver);
  }
}

}  // namespace chicane
