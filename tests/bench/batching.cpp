// Independent worlds of one car: one after another, and sharing vector lanes.
#include <optional>

#include "shared/physics/world/batch.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "tests/bench/recording.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/must.hpp"

namespace chicane::bench {
namespace {

/// Worlds that play one recording from different ticks, so that no two take the same branches.
class StaggeredWorlds {
 public:
  StaggeredWorlds(const Recording& race, std::size_t count)
      : race_(&race), ticks_(race.inputs.ticks() / 2) {
    RaceLoop loop(race.scene);
    for (Tick tick = 0; starts_.size() < count; ++tick) {
      if (tick == ticks_ * starts_.size() / count) {
        starts_.push_back(loop.world());
      }
      loop.tick(race.inputs.at(tick));
    }
  }

  /// Times half of the recording, in ns for each world and tick. Every call must end alike.
  template <class StepAll>
  double time(StepAll step_all) {
    std::vector<World> worlds = starts_;
    std::vector<Frame> frames(worlds.size(), empty_frame(worlds.front()));
    std::vector<WorldFrame> entries(worlds.size());
    const double cost_ns = time_ns(thread_cpu_ns, [&] {
      for (Tick tick = 0; tick < ticks_; ++tick) {
        for (std::size_t index = 0; index < worlds.size(); ++index) {
          // The recording begins after the tick in which the car joins.
          frames[index].inputs.front() = race_->inputs.at(worlds[index].state.tick - 1).front();
          entries[index] = {&worlds[index], &frames[index]};
        }
        step_all(entries);
      }
    });
    check_end(worlds);
    return cost_ns / static_cast<double>(ticks_ * worlds.size());
  }

 private:
  void check_end(const std::vector<World>& worlds) {
    std::uint64_t hash = 0;
    for (const World& world : worlds) {
      hash = state_hash(world.state, hash);
    }
    if (end_hash_.value_or(hash) != hash) {
      test::must(fail("worlds in a batch do not end as they do alone"));
    }
    end_hash_ = hash;
  }

  const Recording* race_;
  Tick ticks_;
  std::vector<World> starts_;
  std::optional<std::uint64_t> end_hash_;
};

void step_each(std::span<const WorldFrame> worlds) {
  for (const auto& [world, frame] : worlds) {
    step(*world, *frame);
  }
}

}  // namespace

Table measure_batches(const Settings& settings) {
  Table table{"Stepping worlds of one car, in ns per world per tick",
              {{"worlds", "worlds"},
               {"alone_ns", "one at a time", 1},
               {"batched_ns", "in a batch", 1},
               {"speed_up", "speed-up", 2}}};
  const Recording race = record_race(usual_scene(1), settings.seconds);
  Batch batch;
  const auto step_batch = [&](std::span<const WorldFrame> worlds) { batch.step(worlds); };
  for (const std::size_t count : {2U, 8U, 64U}) {
    StaggeredWorlds worlds(race, count);
    const std::vector<double> ns = interleaved_medians(
        {{[&] { return worlds.time(step_each); }, [&] { return worlds.time(step_batch); }}},
        settings.repeats);
    table.rows.push_back({static_cast<double>(count), ns[0], ns[1], ns[0] / ns[1]});
  }
  return table;
}

}  // namespace chicane::bench
