// A practice, a qualifying or a race: one heat, which its cars share. The starters join it in its
// first frame. Except in a race, others may follow.

#include <algorithm>
#include <deque>
#include <numeric>
#include <ranges>

#include "server/room/race_setup.hpp"
#include "server/room/session.hpp"
#include "shared/base/format.hpp"
#include "shared/race/marshal.hpp"
#include "shared/race/time_to_go.hpp"

namespace chicane {
namespace {

/// Latecomers enter no faster than this, so that one who comes and goes cannot soon use up the
/// entries that the rules allow.
constexpr Tick entry_interval_ticks = Tick{3} * ticks_per_second;
constexpr std::size_t max_departed_lines = std::size_t{2} * max_seats;

class RaceSession final : public Session {
 public:
  RaceSession(SessionContext& context, const Venue& venue, const RaceSettings& race,
              const std::vector<Entrant>& entrants, const Fixture* fixture)
      : observer_(&context.observer),
        fill_to_(context.settings.fillers.size()),
        is_live_(context.settings.pace == Pace::realtime),
        is_open_(takes_latecomers(context.settings, race)),
        authority_(context.start_heat(
            *Heat::start(venue, race_setup(context.settings, venue, race, entrants, fixture)))),
        marshal_(heat().world().scene),
        scorer_(heat().world().scene),
        holders_(heat().setup().world.seats),
        id_(observer_->heat_started(heat(), fixture)) {
    for (std::uint32_t seat = 0; seat < entrants.size(); ++seat) {
      give_seat(seat, entrants[seat]);
      enter(seat, static_cast<std::uint8_t>(seat));
    }
  }

  RaceSession(SessionContext& context, InterruptedSession from,
              const std::vector<Entrant>& entrants)
      : observer_(&context.observer),
        fill_to_(context.settings.fillers.size()),
        is_live_(true),
        is_open_(takes_latecomers(context.settings, from.heat.setup().race)),
        authority_(++context.heats, std::move(from.heat), std::move(from.inputs), Pace::realtime,
                   context.outbox),
        marshal_(heat().world().scene),
        scorer_(std::move(from.scorer)),
        holders_(heat().setup().world.seats),
        drivers_(std::move(from.drivers)),
        id_(std::move(from.id)),
        resumes_(std::move(from.notes.resumes)),
        decisions_(std::move(from.decisions)) {
    CHICANE_ASSERT(drivers_.size() == entries() && entrants.size() == from.notes.holders.size());
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      holders_[from.notes.holders[i].seat] = {entrants[i]};
      authority_.reinstate(from.notes.holders[i].seat, entrants[i]);
    }
    std::vector<std::optional<std::uint32_t>> latest(holders_.size());
    for (const Standing& entry : heat().race().entries()) {
      add_line(drivers_[entry.entry], static_cast<std::uint8_t>(entry.model));
      latest[entry.seat] = entry.entry;
    }
    for (std::uint32_t seat = 0; seat < holders_.size(); ++seat) {
      reconcile(seat, latest[seat]);
    }
  }

  Authority* authority_of(PeerId peer) override {
    return authority_.serves(peer) ? &authority_ : nullptr;
  }

  void leave(PeerId peer) override {
    const std::optional<std::uint32_t> seat = authority_.seat_of(peer);
    // At stepped pace the moment of departure must not matter, so the car uses up its answers.
    if (seat && !is_live_ && !authority_.awaits(*seat)) {
      authority_.stop_serving(peer);
      leavers_.push_back(peer);
      return;
    }
    if (seat) {
      free_seat(*seat);
    }
    authority_.disconnect(peer);
  }

  bool join_late(const Entrant& entrant) override {
    const std::optional<std::uint32_t> seat = can_enter() ? find_seat() : std::nullopt;
    if (seat) {
      give_seat(*seat, entrant);
      awaiting_slot_.push_back(*seat);
    } else {
      authority_.add_spectator(*entrant.peer);
    }
    return seat.has_value();
  }

  void place_spectator(PeerId peer, std::string_view /*followed*/) override {
    if (!authority_.serves(peer)) {
      authority_.add_spectator(peer);
    }
  }

  bool hand_over(PeerId former, PeerId peer) override {
    const std::optional<std::uint32_t> seat = authority_.seat_of(former);
    if (seat) {
      authority_.hand_over(*seat, peer);
    }
    return seat.has_value();
  }

  std::string id() const override { return id_; }

  Result<Decision> decide(const Ruling& ruling) override {
    Result<Decision> decision = draft_decision(ruling, id_, placings());
    if (decision && decision->kind == DecisionKind::penalty) {
      decision->event = add_penalty_event(*decision);
    }
    return decision;
  }

  const Heat* shared_heat() const override { return &heat(); }
  void add_event(const Event& event) override {
    penalties_sealed_at_ = authority_.add_event(event) + 1;
  }

  void set_decisions(const std::vector<Decision>& decisions) override { decisions_ = decisions; }

  SessionNotes notes() const override {
    SessionNotes notes{.resumes = resumes_};
    for (std::uint32_t seat = 0; seat < holders_.size(); ++seat) {
      if (holders_[seat]) {
        const Entrant& entrant = holders_[seat]->entrant;
        notes.holders.push_back({seat, entrant.driver, entrant.car, entrant.seed,
                                 entrant.peer.has_value(), entrant.yields});
      }
    }
    return notes;
  }

  bool take_seating_change() override { return std::exchange(has_new_seating_, false); }

  bool advance() override {
    if (is_over() || !authority_.can_seal()) {
      return false;
    }
    seal();
    return true;
  }

  void flush() override { authority_.broadcast(); }

  bool is_over() const override { return heat().race().phase() == RacePhase::over; }

  bool has_finisher() const override {
    return std::ranges::count(heat().race().entries(), RaceStatus::finished, &Standing::status) > 0;
  }

  SessionProgress progress() const override {
    const Race& race = heat().race();
    const std::span<const Event> events = authority_.waiting_events();
    return {race.phase(), race.time_left(heat().tick()), race.laps_left(),
            estimate_time_to_go(race, heat().world()),
            std::accumulate(events.begin(), events.end(), race.safety_car(), safety_car_after)};
  }

  std::vector<Placing> placings() const override {
    std::vector<Placing> placings;
    for (const auto& [standing, latest] : live_order(heat().race(), heat().world(), owners())) {
      placings.push_back({drivers_[standing.entry], standing, heat().tick(), heat().hash()});
    }
    return placings;
  }

  std::vector<RosterLine> lines() const override {
    std::vector<RosterLine> lines = lines_;
    for (std::uint32_t seat = 0; seat < holders_.size(); ++seat) {
      if (holders_[seat] && holders_[seat]->entry) {
        RosterLine& line = lines[*holders_[seat]->entry];
        line.seat = seat;
        line.here = true;
      }
    }
    std::size_t entry = 0;
    for (const EntryOwner& owner : owners()) {
      lines[entry++].owner = owner;
    }
    std::size_t departed = 0;
    std::erase_if(lines, [&](const RosterLine& line) {
      const bool counts =
          line.owner && (line.owner->penalty_us != 0 || line.owner->sanction != Sanction() ||
                         heat().race().entries()[*line.entry].laps > 0);
      return !line.here && ((is_open_ && !counts) || ++departed > max_departed_lines);
    });
    return lines;
  }

  SessionResult end() override {
    // Puts the starters on the grid, so that even a heat of no ticks has standings and a replay.
    // A resume is written with the frame that follows it.
    if (drivers_.size() > entries() ||
        (!resumes_.empty() && resumes_.back().tick == heat().tick())) {
      observe(authority_.seal());
    }
    // A penalty that was promised to the frames gets there, however soon the session is stopped.
    while (heat().tick() < penalties_sealed_at_ && !is_over()) {
      observe(authority_.seal());
    }
    authority_.finish();
    SessionResult result{scorer_.results(heat().world(), heat().race(), drivers_, heat().hash())};
    result.results.resumes = resumes_;
    result.decisions = decisions_;
    for (const auto& [driver, standing] : amended(result.results, decisions_).classification) {
      result.placings.push_back({driver, standing, heat().tick(), heat().hash()});
    }
    return result;
  }

 private:
  struct Holder {
    Entrant entrant;
    std::optional<std::uint32_t> entry;  // Its latest.
  };

  const Heat& heat() const { return authority_.heat(); }
  std::size_t entries() const { return heat().race().entries().size(); }

  /// With the stewards' sanctions. A race needs none without those.
  std::vector<EntryOwner> owners() const {
    std::vector<EntryOwner> owners(scorer_.owners().begin(), scorer_.owners().end());
    for (std::uint32_t entry = 0; entry < entries() && !decisions_.empty(); ++entry) {
      if (entry == owners.size()) {
        owners.push_back({.first_entry = entry});
      }
      owners[entry].sanction =
          sanction_of(format_hex(drivers_[entry].key), decisions_, {heat().tick(), resumes_});
    }
    return owners;
  }

  /// An event names a seat, and reaches its latest entry. It cannot take back more than the frames
  /// have given.
  std::optional<PenaltyEvent> add_penalty_event(const Decision& decision) {
    constexpr Microseconds second_us = 1'000'000;
    for (const auto& [whole, latest] : classify(heat().race(), heat().world(), scorer_.owners())) {
      const Standing& entry = heat().race().entries()[latest];
      const Microseconds given_us = scorer_.owners().empty() ? entry.penalty_us : whole.penalty_us;
      const bool fits =
          decision.penalty_us > 0 || (given_us >= -decision.penalty_us && !authority_.has_events());
      if (format_hex(drivers_[latest].key) == decision.key && fits &&
          decision.penalty_us % second_us == 0 && is_latest_in_seat(entry)) {
        const Event event{.kind = EventKind::penalty,
                          .seat = static_cast<std::uint8_t>(entry.seat),
                          .seconds = static_cast<std::int16_t>(decision.penalty_us / second_us)};
        const Tick tick = authority_.add_event(event);
        penalties_sealed_at_ = tick + 1;
        return PenaltyEvent{tick, resumes_.size()};
      }
    }
    return std::nullopt;
  }

  /// Also once the joins that are waiting have been stepped.
  bool is_latest_in_seat(const Standing& entry) const {
    return heat().race().entry_in(entry.seat) == &entry && drivers_.size() == entries();
  }

  bool can_enter() const {
    return is_open_ && heat().race().phase() < RacePhase::chequered_flag &&
           drivers_.size() + awaiting_slot_.size() + 1 < max_entries;
  }

  /// That of a filler if the field is large enough without it, and otherwise an empty one.
  std::optional<std::uint32_t> find_seat() const {
    const auto is_empty = [](const auto& holder) { return !holder; };
    const std::size_t field = holders_.size() - std::ranges::count_if(holders_, is_empty);
    auto found = std::ranges::find_if(
        holders_, [](const auto& holder) { return holder && holder->entrant.yields; });
    if (found == holders_.end() || field < fill_to_) {
      found = std::ranges::find_if(holders_, is_empty);
    }
    return found == holders_.end()
               ? std::nullopt
               : std::optional(static_cast<std::uint32_t>(found - holders_.begin()));
  }

  void give_seat(std::uint32_t seat, const Entrant& entrant) {
    if (holders_[seat]) {
      free_seat(seat);
    }
    holders_[seat] = {entrant};
    authority_.assign(seat, entrant);
    has_new_seating_ = true;
  }

  /// Makes the world catch up with a seat's holder, who may have come or gone in the frames that a
  /// crash took. `latest` is the seat's last entry in those that are left.
  void reconcile(std::uint32_t seat, std::optional<std::uint32_t> latest) {
    std::optional<Holder>& holder = holders_[seat];
    const bool is_own = holder && latest && drivers_[*latest] == holder->entrant.driver &&
                        lines_[*latest].car == holder->entrant.car;
    const bool has_car = heat().world().state.cars[seat].is(CarFlag::present);
    if (is_own) {
      holder->entry = latest;
    } else if (has_car) {
      authority_.add_event({.kind = EventKind::leave, .seat = static_cast<std::uint8_t>(seat)});
    }
    if (holder && heat().tick() == 0) {
      enter(seat, static_cast<std::uint8_t>(seat));
    } else if (holder && !(is_own && has_car) && can_enter()) {
      awaiting_slot_.push_back(seat);
    }
  }

  void free_seat(std::uint32_t seat) {
    authority_.add_event({.kind = EventKind::leave, .seat = static_cast<std::uint8_t>(seat)});
    holders_[seat].reset();
    std::erase(awaiting_slot_, seat);
    has_new_seating_ = true;
  }

  void add_line(const Identity& driver, std::uint8_t car) {
    const auto entry = static_cast<std::uint32_t>(lines_.size());
    lines_.push_back(
        {.name = driver.name, .bot = driver.bot, .car = car, .entry = entry, .here = false});
  }

  void enter(std::uint32_t seat, std::uint8_t slot) {
    CHICANE_ASSERT(holders_[seat] && drivers_.size() < max_entries);
    auto& [entrant, entry] = *holders_[seat];
    entry = static_cast<std::uint32_t>(drivers_.size());
    drivers_.push_back(entrant.driver);
    add_line(entrant.driver, entrant.car);
    observer_->driver_entered(entrant.driver);
    authority_.add_event({EventKind::join, static_cast<std::uint8_t>(seat), entrant.car, slot});
    if (entrant.ballast_kg > 0 && heat().world().endurance() != nullptr) {
      authority_.add_event({.kind = EventKind::ballast,
                            .seat = static_cast<std::uint8_t>(seat),
                            .ballast_kg = entrant.ballast_kg});
    }
  }

  void observe(const Frame& frame) {
    CHICANE_ASSERT(entries() <= drivers_.size() && lines_.size() == drivers_.size());
    scorer_.observe(heat().world(), heat().race(), frame, drivers_);
    observer_->heat_stepped(heat(), frame);
    if (is_live_ && heat().tick() % resume_checkpoint_ticks == 0) {
      observer_->checkpoint_reached(heat(), scorer_, resumes_.size());
    }
  }

  /// A latecomer enters in a frame with no other event, which could move a car onto its slot.
  void let_latecomer_in() {
    if (heat().race().phase() >= RacePhase::chequered_flag || authority_.has_events() ||
        heat().tick() < next_entry_tick_) {
      return;
    }
    if (const std::optional<std::uint8_t> slot = clear_grid_slot(heat().world())) {
      enter(awaiting_slot_.front(), *slot);
      awaiting_slot_.pop_front();
      next_entry_tick_ = heat().tick() + entry_interval_ticks;
    }
  }

  void seal() {
    if (!awaiting_slot_.empty()) {
      let_latecomer_in();
    }
    const Frame& frame = authority_.seal();
    observe(frame);
    for (const Event& event : marshal_.observe(heat().world(), heat().race(), frame)) {
      authority_.add_event(event);
      // Where others may join late, the driver of a wreck gets a new car.
      if (event.kind == EventKind::leave && holders_[event.seat] && can_enter()) {
        awaiting_slot_.push_back(event.seat);
      }
    }
    for (const PeerId peer : std::exchange(leavers_, {})) {
      leave(peer);
    }
  }

  RoomObserver* observer_;
  std::size_t fill_to_;
  bool is_live_;
  bool is_open_;
  bool has_new_seating_ = true;
  Tick next_entry_tick_ = 0;
  Tick penalties_sealed_at_ = 0;
  Authority authority_;
  Marshal marshal_;
  Scorer scorer_;
  std::vector<std::optional<Holder>> holders_;  // For each seat.
  std::deque<std::uint32_t> awaiting_slot_;     // Seats.
  std::vector<PeerId> leavers_;                 // Gone, with answers left.
  // For each entry.
  std::vector<Identity> drivers_;
  std::vector<RosterLine> lines_;
  std::string id_;
  std::vector<Resume> resumes_;
  std::vector<Decision> decisions_;
};

}  // namespace

std::unique_ptr<Session> start_race(SessionContext& context, const Venue& venue,
                                    const RaceSettings& race, const std::vector<Entrant>& entrants,
                                    const Fixture* fixture) {
  return std::make_unique<RaceSession>(context, venue, race, entrants, fixture);
}

std::unique_ptr<Session> resume_race(SessionContext& context, InterruptedSession interrupted,
                                     const std::vector<Entrant>& entrants) {
  return std::make_unique<RaceSession>(context, std::move(interrupted), entrants);
}

}  // namespace chicane
