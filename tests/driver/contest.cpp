#include "tests/driver/contest.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "shared/race/marshal.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

constexpr auto off_track_bit = static_cast<std::uint32_t>(CarFlag::off_track);

/// Counts what happens to the cars that are still racing.
class Scorer {
 public:
  explicit Scorer(std::uint32_t seats) : cards_(seats), leads_(std::size_t{seats} * seats) {
    report.stints.resize(seats);
  }

  void watch(const World& world, const Race& race) {
    for (std::uint32_t seat = 0; seat < cards_.size(); ++seat) {
      if (race.status_of(seat) == RaceStatus::racing) {
        const CarState& car = world.state.cars[seat];
        cards_[seat].flags |= car.flags & ~(is_on_pit_asphalt(world, car) ? off_track_bit : 0);
        watch_condition(world, seat);
        cards_[seat].broken |= car.damage.lost_parts != 0;
      }
    }
    report.drive_throughs += static_cast<std::uint32_t>(
        std::ranges::count_if(race.new_penalties(), is_drive_through, &EntryPenalty::cause));
    if (world.state.tick % ticks_per_second == 0) {
      count_mishaps();
      count_passes(world, race.standings(world));
    }
  }

  ContestReport report;

 private:
  struct Card {
    std::uint32_t flags = 0;  // Of this second.
    bool broken = false;
    bool is_dry = false;
    PitPhase phase = PitPhase::on_track;
  };

  void watch_condition(const World& world, std::uint32_t seat) {
    const CarCondition& condition = world.state.conditions[seat];
    Card& card = cards_[seat];
    const bool was_in_box = std::exchange(card.phase, condition.pit_phase) == PitPhase::in_box;
    if ((was_in_box && card.phase == PitPhase::served) ||
        world.state.tick == world.scene.settings.start_tick) {
      report.stints[seat] += name_of(condition.compound).front();
    }
    report.dry_cars += condition.out_of_fuel != 0 && !std::exchange(card.is_dry, true) ? 1 : 0;
  }

  void count_mishaps() {
    report.broken_cars = 0;
    for (Card& card : cards_) {
      const CarState seen{.flags = std::exchange(card.flags, 0)};
      report.touches += seen.is(CarFlag::hit_car) || seen.is(CarFlag::hit_barrier) ? 1 : 0;
      report.excursions += seen.is(CarFlag::off_track) ? 1 : 0;
      report.broken_cars += card.broken ? 1 : 0;
    }
  }

  void count_passes(const World& world, const std::vector<Standing>& standings) {
    constexpr double clear_m = 5;
    constexpr float under_way_mps = 10;
    for (const Standing& first : standings) {
      for (const Standing& second : standings) {
        if (first.distance_m < second.distance_m + clear_m) {
          continue;
        }
        const CarState& passed = world.state.cars[second.seat];
        const bool had_led = leads_[second.seat * cards_.size() + first.seat];
        if (had_led && first.laps > 0 && first.status == RaceStatus::racing &&
            !passed.is(CarFlag::off_track) && length(passed.body.velocity_mps) > under_way_mps) {
          ++report.passes;
        }
        leads_[second.seat * cards_.size() + first.seat] = false;
        leads_[first.seat * cards_.size() + second.seat] = true;
      }
    }
  }

  std::vector<Card> cards_;
  std::vector<bool> leads_;  // For each pair of seats.
};

}  // namespace

std::vector<Driver> fill_grid(const Contest& contest, Frame& frame) {
  std::map<std::pair<std::uint8_t, Skill>, std::shared_ptr<const DrivingPlan>> plans;
  std::vector<Driver> drivers;
  drivers.reserve(contest.seats);
  for (std::uint32_t slot = 0; slot < contest.seats; ++slot) {
    const auto seat = static_cast<std::uint8_t>(slot);
    const auto model = static_cast<std::uint8_t>(seat % contest.cars.size());
    const Skill skill = contest.skills[seat % contest.skills.size()];
    auto& plan = plans[{model, skill}];
    if (!plan) {
      plan = plan_driving(*contest.track, *contest.cars[model], skill);
    }
    drivers.emplace_back(plan, seat, contest.seed * max_seats + seat, skill);
    frame.events.push_back({.kind = EventKind::join, .seat = seat, .model = model, .slot = seat});
  }
  return drivers;
}

Scene Contest::scene() const {
  WorldSettings world{seats, ticks_per_second};
  world.endurance = must(plan_endurance({track, cars}, endurance, seats, {seed, duration_s}));
  world.revision = lowest_revision(world);
  return {track, cars, world};
}

ContestReport run_contest(const Contest& contest) {
  const Scene scene = contest.scene();
  World world = *make_world(scene);
  Race race(world.scene, contest.settings());
  Marshal marshal(world.scene);
  Scorer scorer(contest.seats);
  Frame frame = empty_frame(world);
  std::vector<Driver> drivers = fill_grid(contest, frame);
  std::vector<Input> decided = frame.inputs;
  std::vector<std::vector<Input>> in_flight(contest.delay_ticks + 1, decided);  // A ring.

  while (race.phase() != RacePhase::over) {
    const Tick tick = world.state.tick;
    for (std::size_t seat = 0; seat < drivers.size() && tick % ticks_per_decision == 0; ++seat) {
      decided[seat] = drivers[seat].drive(world, &race);
    }
    in_flight[tick % in_flight.size()] = decided;
    frame.inputs = in_flight[(tick + 1) % in_flight.size()];
    step(world, frame);
    race.observe(world, frame);
    scorer.watch(world, race);
    const std::span<const Event> rulings = marshal.observe(world, race, frame);
    std::vector<Event> events(rulings.begin(), rulings.end());
    if (contest.watch) {
      contest.watch(world, race, frame, events);
    }
    frame.events = events;
    scorer.report.resets +=
        static_cast<std::uint32_t>(std::ranges::count(events, EventKind::reset, &Event::kind));
    if (contest.meddle) {
      contest.meddle(world);
    }
  }
  ContestReport report = scorer.report;
  report.standings = race.standings(world);
  report.finishers = static_cast<std::uint32_t>(
      std::ranges::count(report.standings, RaceStatus::finished, &Standing::status));
  return report;
}

}  // namespace chicane::test
