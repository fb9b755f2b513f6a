#include "shared/formats/replay/resimulate.hpp"

#include <algorithm>
#include <bit>

#include "shared/race/time_trial.hpp"

namespace chicane {
namespace {

constexpr Tick progress_ticks = Tick{60} * ticks_per_second;

/// Each step is one to one, so a change in any one value changes the hash.
template <class... Values>
void mix(std::uint64_t& hash, Values... values) {
  constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15U;
  for (const std::uint64_t word : {static_cast<std::uint64_t>(values)...}) {
    hash = std::rotl((hash ^ word) * odd_multiplier, 29);
  }
}

void mix_lap(std::uint64_t& hash, std::uint32_t entry, const Lap& lap) {
  mix(hash, entry, lap.number, lap.start_us, lap.time_us, lap.valid);
  for (const Microseconds sector_us : lap.sector_us) {
    mix(hash, sector_us);
  }
}

void mix_standing(std::uint64_t& hash, const Standing& standing) {
  mix(hash, standing.entry, standing.seat, standing.status, standing.laps,
      std::bit_cast<std::uint64_t>(standing.distance_m), standing.total_us, standing.penalty_us,
      standing.best_lap_us.value_or(-1));
}

Status check_claim(const GhostClaim& claim, const Lap& lap) {
  if (lap.number != claim.lap) {
    return fail("it names lap {}, but ends with lap {}", claim.lap, lap.number);
  }
  if (lap.time_us != claim.lap_us) {
    return fail("it claims a lap of {:.6f} s, but its inputs give {:.6f} s",
                to_seconds(claim.lap_us), to_seconds(lap.time_us));
  }
  return lap.valid ? Status() : fail("the lap is invalid: all four wheels left the track");
}

std::variant<LapTimer, Race> rules_for(const Replay& replay, const World& start) {
  if (replay.header.ghost) {
    return LapTimer(start.track(), start.state.cars.front());
  }
  return Race(replay.scene, *replay.header.race);
}

}  // namespace

Resimulator::Resimulator(const Replay& replay, ProgressCallback on_progress, SimdPath path)
    : replay_(&replay),
      on_progress_(std::move(on_progress)),
      player_(replay, path),
      rules_(rules_for(replay, player_.world())) {}

std::optional<WorldFrame> Resimulator::begin_tick() {
  if (result_.fault || player_.at_end() || joins_ > replay_->entrants.size()) {
    return std::nullopt;
  }
  const Tick tick = player_.tick();
  const LapTimer* timer = std::get_if<LapTimer>(&rules_);
  if (timer != nullptr && is_run_over(player_.world(), *timer)) {
    result_.fault = fail("the run goes on after tick {}, where the car must respawn", tick);
    return std::nullopt;
  }
  if (tick % progress_ticks == 0 && on_progress_) {
    on_progress_(static_cast<double>(tick) / static_cast<double>(replay_->ticks));
  }
  const Result<WorldFrame> next = player_.begin_step();
  if (!next) {
    result_.fault = next.error();
    return std::nullopt;
  }
  return *next;
}

void Resimulator::end_tick() {
  if (const Status checked = player_.end_step(); !checked) {
    result_.fault = checked.error();
    return;
  }
  std::visit([this](auto& rules) { follow(rules); }, rules_);
}

[[gnu::flatten]] void Resimulator::play_rest() {
  while (const std::optional<WorldFrame> next = begin_tick()) {
    step(*next->world, *next->frame);
    end_tick();
  }
}

Resimulation Resimulator::finish() && {
  play_rest();
  if (!result_.fault) {
    const Status status = std::visit([this](const auto& rules) { return conclude(rules); }, rules_);
    if (!status) {
      result_.fault = status.error();
    }
  }
  result_.first_bad_tick = player_.first_bad_tick();
  result_.ticks = player_.tick();
  result_.final_hash = player_.hash();
  return std::move(result_);
}

void Resimulator::follow(LapTimer& timer) {
  const World& world = player_.world();
  ended_lap_ = timer.observe(world.track(), world.state.cars.front(), player_.tick());
  walls_.observe(world.state.cars.front(), player_.tick());
}

void Resimulator::follow(Race& race) {
  joins_ += std::ranges::count(player_.frame().events, EventKind::join, &Event::kind);
  race.observe(player_.world(), player_.frame());
  ledger_.observe(race, player_.frame(), replay_->entrants);
  for (const auto& [entry, lap] : race.ended_laps()) {
    mix_lap(result_.results_hash, entry, lap);
  }
}

Status Resimulator::conclude(const LapTimer& timer) {
  if (!ended_lap_) {
    return fail("its last tick does not complete a lap");
  }
  result_.lap = timer.last_lap();
  result_.touched_wall = walls_.touched_in(*result_.lap);
  mix_lap(result_.results_hash, 0, *result_.lap);
  return check_claim(*replay_->header.ghost, *result_.lap);
}

Status Resimulator::conclude(const Race& race) {
  const std::size_t named = replay_->entrants.size();
  // A recording that was cut off may have named a driver whose join it lost.
  if (joins_ > named || (replay_->trailer && joins_ < named)) {
    return fail("it names {} drivers; expected one for each car that joins", named);
  }
  for (const ClassifiedDriver& driver : classify(race, player_.world(), ledger_.owners())) {
    result_.standings.push_back(driver.standing);
  }
  result_.finished = race.phase() == RacePhase::over;
  for (const Standing& standing : race.standings(player_.world())) {
    mix_standing(result_.results_hash, standing);
  }
  return {};
}

Resimulation resimulate(const Replay& replay, const ProgressCallback& on_progress, SimdPath path) {
  return Resimulator(replay, on_progress, path).finish();
}

}  // namespace chicane
