// Chicane against its peers.
#include <fmt/core.h>

#include "shared/cli/output.hpp"
#include "tests/bench/peer_race.hpp"
#include "tests/bench/sections.hpp"

namespace chicane::bench {
namespace {

constexpr bool has_jolt = CHICANE_HAS_JOLT;
constexpr bool has_bullet = CHICANE_HAS_BULLET;

constexpr double jolt_target = 10;

struct Rival {
  std::string name;
  MakePeer make;
};

std::vector<Rival> installed_rivals() {
  std::vector<Rival> rivals;
  if constexpr (has_jolt) {
    rivals.push_back({"jolt", make_jolt});
  } else {
    print_warning("Jolt was not found when this was built; ./run bench installs it");
  }
  if constexpr (has_bullet) {
    rivals.push_back({"bullet", make_bullet});
  } else {
    print_warning("Bullet was not found when this was built; ./run bench installs it");
  }
  return rivals;
}

void add_engine_rows(const Recording& race, const std::vector<Rival>& rivals, int repeats,
                     Table& table) {
  std::vector<Trial> trials{playback(race)};
  std::vector<Progress> progress{race.progress};
  for (const Rival& rival : rivals) {
    const PeerTrial peer = peer_playback(rival.make, race);
    trials.push_back(peer.trial);
    progress.push_back(peer.progress);
  }
  const std::vector<double> ns = interleaved_medians(trials, repeats);
  for (std::size_t index = 0; index < trials.size(); ++index) {
    const std::string name = index == 0 ? "chicane" : rivals[index - 1].name;
    const double ratio = ns[index] / ns.front();
    table.rows.push_back({name, static_cast<double>(race.inputs.cars), ns[index],
                          progress[index].mean_distance_m, progress[index].least_distance_m,
                          index == 0 ? Cell(100 * race.wake_share) : Cell(),
                          index == 0 ? Cell() : Cell(ratio)});
    if (name == "jolt") {
      table.rows.back().insert(table.rows.back().end(), {jolt_target, ratio >= jolt_target});
    }
  }
}

/// Times a call that is too short to time alone.
Trial many_times(const std::function<void()>& call) {
  constexpr int calls = 2000;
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

Table compare_engines(const Settings& settings) {
  Table table{"Engines",
              {{"engine", "engine"},
               {"cars", "cars"},
               {"ns_per_car_tick", "ns per car per tick", 1},
               {"mean_distance_m", "mean distance (m)"},
               {"least_distance_m", "least (m)"},
               {"wake_percent", "in a wake (%)"},
               {"ratio", "times Chicane's", 1},
               {"at_least", "at least"},
               {"met", "met"}}};
  const std::vector<Rival> rivals = settings.peers ? installed_rivals() : std::vector<Rival>();
  for (const std::uint32_t cars : settings.grids) {
    add_engine_rows(record_race(usual_scene(cars), settings.seconds), rivals, settings.repeats,
                    table);
  }
  return table;
}

Table compare_snapshots(const Settings& settings) {
  const Recording race = record_race(usual_scene(full_grid), settings.seconds);
  WorldState state = last_state_of(race);
  WorldState saved = state;
  std::vector<Trial> trials{many_times([&] { saved = state; }), many_times([&] { state = saved; })};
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

  const std::size_t bytes = sizeof state + state.cars.size() * sizeof(CarState);
  Table table{fmt::format("A snapshot of {} cars in memory", full_grid),
              {{"snapshot_of", "engine"},
               {"bytes", "bytes"},
               {"save_ns", "save (ns)"},
               {"restore_ns", "restore (ns)"},
               {"ratio", "times Chicane's", 1},
               {"at_least", "at least"},
               {"met", "met"}},
              {{"chicane", static_cast<double>(bytes), ns[0], ns[1]}}};
  if (jolt) {
    const double ratio = (ns[2] + ns[3]) / (ns[0] + ns[1]);
    table.rows.push_back({"jolt", static_cast<double>(jolt->save()), ns[2], ns[3], ratio,
                          jolt_target, ratio >= jolt_target});
  }
  return table;
}

}  // namespace chicane::bench
