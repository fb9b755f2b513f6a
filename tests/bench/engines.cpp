// Chicane against its peers.
#include "shared/cli/output.hpp"
#include "tests/bench/peer_race.hpp"
#include "tests/bench/sections.hpp"

namespace chicane::bench {
namespace {

struct Rival {
  std::string name;
  MakePeer make;
};

/// Jolt with its default settings, then with lean ones.
std::vector<Rival> installed_jolts(const Settings& settings) {
  if (!settings.peers) {
    return {};
  }
  if constexpr (has_jolt) {
    return {{"jolt", make_jolt}, {"jolt-lean", make_lean_jolt}};
  } else {
    print_warning("Jolt was not found when this was built; ./run bench installs it");
    return {};
  }
}

std::vector<Rival> installed_rivals(const Settings& settings) {
  std::vector<Rival> rivals = installed_jolts(settings);
  if (!settings.peers) {
    return rivals;
  }
  if constexpr (has_bullet) {
    rivals.push_back({"bullet", make_bullet});
  } else {
    print_warning("Bullet was not found when this was built; ./run bench installs it");
  }
  return rivals;
}

/// Adds how many times as fast as Jolt with its default settings a path should be, and whether it
/// is. Only the paths of processors that run Jolt's own build have a target.
void add_jolt_target(SimdPath path, std::size_t cars, double ratio, std::vector<Cell>& row) {
  constexpr double lone_target = 15;
  constexpr double avx2_grid_target = 18;
  constexpr double avx512_grid_target = 22;

  if ((path == SimdPath::avx2 || path == SimdPath::avx512) && (cars == 1 || cars == full_grid)) {
    const double grid_target = path == SimdPath::avx2 ? avx2_grid_target : avx512_grid_target;
    const double target = cars == 1 ? lone_target : grid_target;
    row.insert(row.end(), {target, ratio >= target});
  }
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
      add_jolt_target(default_simd_path(), race.inputs.cars, ratio, table.rows.back());
    }
  }
}

void add_path_rows(const Recording& race, const std::vector<Rival>& jolts, int repeats,
                   Table& table) {
  const std::span<const SimdPath> paths = available_simd_paths();
  std::vector<Trial> trials;
  for (const SimdPath path : paths) {
    trials.push_back(playback(race, path));
  }
  for (const Rival& jolt : jolts) {
    trials.push_back(peer_playback(jolt.make, race).trial);
  }
  const std::vector<double> ns = interleaved_medians(trials, repeats);
  const std::span<const double> jolt_ns = std::span(ns).subspan(paths.size());
  for (std::size_t index = 0; index < paths.size(); ++index) {
    table.rows.push_back({std::string(name_of(paths[index])), static_cast<double>(race.inputs.cars),
                          ns[index], ns.front() / ns[index]});
    if (!jolts.empty()) {
      std::vector<Cell>& row = table.rows.back();
      row.insert(row.end(), {jolt_ns.back() / ns[index], jolt_ns.front() / ns[index]});
      add_jolt_target(paths[index], race.inputs.cars, jolt_ns.front() / ns[index], row);
    }
  }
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
  const std::vector<Rival> rivals = installed_rivals(settings);
  for (const std::uint32_t cars : settings.grids) {
    add_engine_rows(record_race(usual_scene(cars), settings.seconds), rivals, settings.repeats,
                    table);
  }
  return table;
}

Table compare_simd_paths(const Settings& settings) {
  Table table{"SIMD paths",
              {{"simd", "path"},
               {"cars", "cars"},
               {"ns_per_car_tick", "ns per car per tick", 1},
               {"speed_up", "times as fast as scalar", 2},
               {"jolt_lean_ratio", "as jolt-lean", 1},
               {"jolt_ratio", "as jolt", 1},
               {"at_least", "at least"},
               {"met", "met"}}};
  const std::vector<Rival> jolts = installed_jolts(settings);
  for (const std::uint32_t cars : settings.grids) {
    add_path_rows(record_race(usual_scene(cars), settings.seconds), jolts, settings.repeats, table);
  }
  return table;
}

}  // namespace chicane::bench
