#include "shared/formats/replay/resimulate.hpp"

#include <algorithm>
#include <bit>

#include "shared/race/trial_run.hpp"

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

}  // namespace

Resimulator::Resimulator(const Replay& replay, ProgressCallback on_progress, SimdPath path)
    : replay_(&replay),
      on_progress_(std::move(on_progress)),
      player_(replay, path),
      joins_(replay.header.episode ? replay.scene.settings.seats : 0) {}

std::optional<WorldFrame> Resimulator::begin_tick() {
  if (result_.fault || player_.at_end() || joins_ > replay_->entrants.size()) {
    return std::nullopt;
  }
  const Tick tick = player_.tick();
  if (!heat().has_race() && is_run_over(heat().world(), heat().timer())) {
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
  if (!heat().has_race()) {
    walls_.observe(heat().world().state.cars.front(), heat().tick());
    return;
  }
  joins_ += std::ranges::count(player_.frame().events, EventKind::join, &Event::kind);
  ledger_.observe(heat().race(), player_.frame(), replay_->entrants);
  for (const auto& [entry, lap] : heat().ended_laps()) {
    mix_lap(result_.results_hash, entry, lap);
  }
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
    const Status status = heat().has_race() ? conclude_race() : conclude_ghost();
    if (!status) {
      result_.fault = status.error();
    }
  }
  result_.first_bad_tick = player_.first_bad_tick();
  result_.ticks = player_.tick();
  result_.final_hash = player_.hash();
  return std::move(result_);
}

Status Resimulator::conclude_ghost() {
  if (heat().ended_laps().empty()) {
    return fail("its last tick does not complete a lap");
  }
  result_.lap = heat().timer().last_lap();
  result_.touched_wall = walls_.touched_in(*result_.lap);
  mix_lap(result_.results_hash, 0, *result_.lap);
  return check_claim(*replay_->header.ghost, *result_.lap);
}

Status Resimulator::conclude_race() {
  const std::size_t named = replay_->entrants.size();
  // A recording that was cut off may have named a driver whose join it lost.
  if (joins_ > named || (replay_->trailer && joins_ < named)) {
    return fail("it names {} drivers; expected one for each car that joins", named);
  }
  for (const ClassifiedDriver& driver : classify(heat().race(), heat().world(), ledger_.owners())) {
    result_.standings.push_back(driver.standing);
  }
  result_.finished = heat().race().phase() == RacePhase::over;
  for (const Standing& standing : heat().standings()) {
    mix_standing(result_.results_hash, standing);
  }
  return {};
}

Resimulation resimulate(const Replay& replay, const ProgressCallback& on_progress, SimdPath path) {
  return Resimulator(replay, on_progress, path).finish();
}

}  // namespace chicane
