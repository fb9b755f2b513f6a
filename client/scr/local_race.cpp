#include "client/scr/local_race.hpp"

#include <algorithm>

#include "shared/race/endurance_options.hpp"

namespace chicane {
namespace {

/// As long as a server's, so that the same actions give the same race.
constexpr Tick scr_countdown_ticks = Tick{3} * ticks_per_second;

}  // namespace

Result<ScrLocalRace> ScrLocalRace::prepare(ScrRaceSetup setup, std::span<ScrPort> ports) {
  const auto seats = static_cast<std::uint32_t>(setup.names.size());
  // An SCR bot can neither ask for a stop nor see a flag.
  const Result<std::optional<Endurance>> endurance = plan_endurance(
      setup.venue, {.fuel_rate = setup.fuel_rate, .pit_lane = false, .flags = false}, seats, {});
  CHICANE_TRY(endurance);
  WorldSettings world{.seats = seats, .start_tick = scr_countdown_ticks, .endurance = *endurance};
  world.revision = lowest_revision(world);
  Result<Heat> fresh = Heat::start(setup.venue, {.race = {.laps = setup.laps}, .world = world});
  CHICANE_TRY(fresh);
  return ScrLocalRace(std::move(setup), ports, *std::move(fresh));
}

ScrLocalRace::ScrLocalRace(ScrRaceSetup setup, std::span<ScrPort> ports, Heat fresh)
    : setup_(std::move(setup)), ports_(ports), fresh_(std::move(fresh)), run_{fresh_} {
  for (const std::string& name : setup_.names) {
    identities_.push_back({name, setup_.owner.derive(name).public_key(), true});
  }
  if (identities_.size() > ports_.size()) {
    plan_ = plan_driving(*setup_.venue.track, *setup_.venue.models.front());
  }
}

Status ScrLocalRace::update(Instant now) {
  CHICANE_TRY(heed_restarts());
  for (ScrPort& port : ports_) {
    port.drop_if_late(now);
  }
  if (!running_ && gather(now)) {
    CHICANE_TRY(start());
  }
  if (!running_ || std::ranges::any_of(ports_, &ScrPort::is_awaited)) {
    return {};
  }
  CHICANE_TRY(run_to_next_reading(now));
  while (is_before_scr_countdown(heat().world())) {
    CHICANE_TRY(run_to_next_reading(now));
  }
  for (std::uint32_t seat = 0; seat < ports_.size(); ++seat) {
    ports_[seat].report_result(heat(), seat);
  }
  return is_over() || has_ended() ? stop() : Status();
}

Instant ScrLocalRace::next_wake(Instant now) const {
  if (running_ && std::ranges::none_of(ports_, &ScrPort::is_awaited)) {
    return now;
  }
  return std::ranges::min_element(ports_, {}, &ScrPort::deadline)->deadline();
}

Status ScrLocalRace::stop() {
  std::ranges::for_each(ports_, &ScrPort::shut_down);
  return finish_run();
}

bool ScrLocalRace::has_ended() const {
  return std::ranges::all_of(ports_, &ScrPort::is_closed);
}

// Whoever asked has had its answer, and may have said hello again already.
Status ScrLocalRace::heed_restarts() {
  std::vector<ScrPort*> others;
  for (ScrPort& port : ports_) {
    if (!port.take_restart_request()) {
      others.push_back(&port);
    }
  }
  if (!running_ || others.size() == ports_.size()) {
    return {};
  }
  std::ranges::for_each(others, &ScrPort::restart);
  return finish_run();
}

// The first start waits for ever. After a restart, a bot is late once it keeps another waiting.
bool ScrLocalRace::gather(Instant now) {
  if (std::ranges::none_of(ports_, &ScrPort::has_bot)) {
    return false;
  }
  bool all_here = true;
  for (ScrPort& port : ports_) {
    all_here = all_here && (port.has_bot() || port.is_closed());
    if (heat().tick() > 0) {
      port.await_hello(now);
    }
  }
  return all_here;
}

Status ScrLocalRace::start() {
  run_ = Run{fresh_};
  running_ = true;
  for (std::uint32_t seat = 0; seat < identities_.size(); ++seat) {
    if (seat >= ports_.size()) {
      run_.drivers.emplace_back(plan_, seat, setup_.seed * max_seats + seat);
    } else if (ports_[seat].is_closed()) {
      continue;
    }
    const auto place = static_cast<std::uint8_t>(seat);
    run_.frame.events.push_back({.kind = EventKind::join, .seat = place, .slot = place});
    run_.entrants.push_back(identities_[seat]);
  }
  if (setup_.replay_file.empty()) {
    return {};
  }
  Result<ReplayWriter> replay = ReplayWriter::create(setup_.replay_file, fresh_.world().scene,
                                                     fresh_.setup().race, {setup_.owner});
  CHICANE_TRY(replay);
  for (const Identity& entrant : run_.entrants) {
    replay->introduce(entrant);
  }
  run_.replay = *std::move(replay);
  return {};
}

Status ScrLocalRace::run_to_next_reading(Instant now) {
  for (std::uint32_t seat = 0; seat < ports_.size(); ++seat) {
    run_.frame.inputs[seat] = ports_[seat].input(view_of(seat), now);
    if (ports_[seat].is_closed() && view_of(seat).has_car()) {
      run_.frame.events.push_back(
          {.kind = EventKind::leave, .seat = static_cast<std::uint8_t>(seat)});
    }
  }
  for (const Tick end = next_scr_reading(heat().tick()); heat().tick() < end;) {
    if (Status ran = run_tick(); !ran || is_over()) {
      return ran;
    }
  }
  for (std::uint32_t seat = 0; seat < ports_.size(); ++seat) {
    ports_[seat].show(view_of(seat), now);
  }
  return {};
}

Status ScrLocalRace::run_tick() {
  const World& world = heat().world();
  Frame& frame = run_.frame;
  if (heat().tick() % ticks_per_decision == 0) {
    for (std::size_t i = 0; i < run_.drivers.size(); ++i) {
      frame.inputs[ports_.size() + i] = run_.drivers[i].drive(heat());
    }
  }
  run_.heat.advance(frame);
  Status recorded = run_.replay ? run_.replay->record(world, frame, heat().hash()) : Status();
  const std::span<const Event> rulings = run_.marshal.observe(world, heat().race(), frame);
  frame.events.assign(rulings.begin(), rulings.end());
  return recorded;
}

Status ScrLocalRace::finish_run() {
  running_ = false;
  std::optional<ReplayWriter> replay = std::exchange(run_.replay, {});
  return replay ? replay->finish() : Status();
}

}  // namespace chicane
