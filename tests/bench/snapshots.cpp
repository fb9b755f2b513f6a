// Saving and restoring a race: Chicane's serialiser against Jolt's, and Chicane's plain copy.
#include <fmt/core.h>

#include "shared/physics/world/snapshot.hpp"
#include "tests/bench/peer_race.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/must.hpp"

namespace chicane::bench {
namespace {

/// Times a call that is too short to time alone.
Trial many_times(const std::function<void()>& call) {
  constexpr int calls = 500;
  return [call] {
    const auto call_all = [&] {
      for (int count = 0; count < calls; ++count) {
        call();
      }
    };
    return time_ns(thread_cpu_ns, call_all) / calls;
  };
}

WorldState last_state_of(const Recording& race) {
  RaceLoop loop(race.scene);
  for (Tick tick = 0; tick < race.inputs.ticks(); ++tick) {
    loop.tick(race.inputs.at(tick));
  }
  return loop.world().state;
}

}  // namespace

Table compare_snapshots(const Settings& settings) {
  const Recording race = record_race(usual_scene(full_grid), settings.seconds);
  WorldState state = last_state_of(race);
  WorldState copy = state;
  Bytes bytes = save_snapshot(state);
  std::vector<Trial> trials{many_times([&] { copy = state; }), many_times([&] { state = copy; }),
                            many_times([&] { bytes = save_snapshot(state); }), many_times([&] {
                              state = test::must(load_snapshot(race.scene, bytes));
                            })};
  std::unique_ptr<SavingPeer> jolt;
  if constexpr (has_jolt) {
    jolt = settings.peers ? make_jolt(peer_scene(race)) : nullptr;
  }
  if (jolt) {
    follow_race(*jolt, race);
    trials.push_back(many_times([&] { jolt->save(); }));
    trials.push_back(many_times([&] { jolt->restore(); }));
  }
  const std::vector<double> ns = interleaved_medians(trials, settings.repeats);

  const std::size_t copied_bytes =
      sizeof state + std::span(state.cars).size_bytes() + std::span(state.conditions).size_bytes();
  Table table{fmt::format("A snapshot of {} cars in memory", full_grid),
              {{"snapshot_of", "engine"},
               {"method", "method"},
               {"bytes", "bytes"},
               {"save_ns", "save (ns)"},
               {"restore_ns", "restore (ns)"},
               {"ratio", "times Chicane's serialiser", 1}},
              {{"chicane", "copy", static_cast<double>(copied_bytes), ns[0], ns[1]},
               {"chicane", "serialiser", static_cast<double>(bytes.size()), ns[2], ns[3]}}};
  if (jolt) {
    table.rows.push_back({"jolt", "serialiser", static_cast<double>(jolt->save()), ns[4], ns[5],
                          (ns[4] + ns[5]) / (ns[2] + ns[3])});
  }
  return table;
}

}  // namespace chicane::bench
