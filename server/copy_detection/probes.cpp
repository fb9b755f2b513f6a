#include "server/copy_detection/probes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <tuple>

#include "shared/base/random.hpp"

namespace chicane {
namespace {

constexpr int probe_blocks = 6;
constexpr int probe_block_ticks = probe_ticks / probe_blocks;
constexpr int stored_probe_ticks = 360;
constexpr int zone_m = 100;

/// The faster the controls move, the more probes a second has, and the fewer of them are used. That
/// leaves about 12 a second.
constexpr int cells_moved_per_sample = 4;
constexpr int sparsest_sampling = 20;

/// The widths of cells, in steps. A pedal's ends and the centre fall in the middle of a cell.
struct Grid {
  int steer = 0;
  int pedal = 0;
  bool fine = false;
};

constexpr std::array<Grid, 2> grids{{{23, 17, false}, {3, 3, true}}};

struct Cell {
  int index = 0;
  float margin = 0;
};

/// Cell 0 has its middle at zero.
Cell cell_of(int value, int width) {
  const int shifted = 2 * value + width;
  const int index = shifted / (2 * width) - (shifted % (2 * width) < 0 ? 1 : 0);
  const int from_middle = std::abs(value - index * width);
  return {index, 1 - static_cast<float>(2 * from_middle) / static_cast<float>(width)};
}

struct BlockCells {
  Cell steer;
  Cell pedal;
};

/// Of the block that starts at each tick.
std::vector<BlockCells> cells_of_blocks(const InputTrace& inputs, Grid grid) {
  std::vector<BlockCells> blocks;
  for (int tick = 0; tick + probe_block_ticks <= inputs.ticks(); ++tick) {
    const ControlSums sums = inputs.sum(tick, probe_block_ticks);
    blocks.push_back({cell_of(sums.steer, grid.steer * probe_block_ticks),
                      cell_of(sums.pedal, grid.pedal * probe_block_ticks)});
  }
  return blocks;
}

void add_probes(const DrivenLap& lap, Grid grid, std::vector<Probe>& probes) {
  constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15U;
  const std::vector<BlockCells> blocks = cells_of_blocks(lap.inputs, grid);
  for (int tick = 0; tick + probe_ticks <= lap.inputs.ticks(); ++tick) {
    const Cell zone = cell_of(static_cast<int>(lap.stations_m[tick]), zone_m);
    std::uint64_t cells = 2 * zone.index + (grid.fine ? 1 : 0);
    float margin = zone.margin;
    int moved = 0;
    const BlockCells* before = &blocks[tick];
    for (int block = 0; block < probe_blocks; ++block) {
      const BlockCells& now = blocks[tick + block * probe_block_ticks];
      cells = (cells * odd_multiplier + now.steer.index) * odd_multiplier + now.pedal.index;
      margin = std::min({margin, now.steer.margin, now.pedal.margin});
      moved += std::abs(now.steer.index - before->steer.index) +
               std::abs(now.pedal.index - before->pedal.index);
      before = &now;
    }
    const auto digest = static_cast<std::int64_t>(Random(cells).next() >> 1U);
    if (digest % std::clamp(moved / cells_moved_per_sample, 1, sparsest_sampling) != 0) {
      continue;
    }
    if (probes.empty() || probes.back().digest != digest || probes.back().last_tick != tick - 1) {
      probes.push_back({digest, tick, tick, tick, margin, grid.fine});
    }
    Probe& probe = probes.back();
    probe.last_tick = tick;
    if (margin > probe.margin) {
      probe.best_tick = tick;
      probe.margin = margin;
    }
  }
}

}  // namespace

std::vector<Probe> probes_of(const DrivenLap& lap) {
  std::vector<Probe> probes;
  for (const Grid& grid : grids) {
    add_probes(lap, grid, probes);
  }
  return probes;
}

std::vector<Probe> probes_to_store(std::span<const Probe> probes,
                                   const std::function<bool(std::int64_t digest)>& crowded) {
  const auto merit = [](const Probe& probe) { return std::tuple(!probe.fine, probe.margin); };
  std::map<int, Probe> best_of_stretch;
  for (const Probe& probe : probes) {
    if (!crowded(probe.digest)) {
      Probe& best =
          best_of_stretch.try_emplace(probe.best_tick / stored_probe_ticks, probe).first->second;
      best = merit(probe) > merit(best) ? probe : best;
    }
  }
  const auto chosen = std::views::values(best_of_stretch);
  return {chosen.begin(), chosen.end()};
}

}  // namespace chicane
