// The yardstick of bench.py: `Batch::step` and nothing else, at its fastest.
//
// native-rate WORLDS FILE. The file holds floats: each world's station and speed, and then for each
// step every world's steering and pedal. It prints the seconds, with each step at its least
// over a few repeats, and then the mean speed at the end.
#include <algorithm>
#include <chrono>
#include <cstring>
#include <numeric>

#include "shared/base/files.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/formats/content/tracks/load_track.hpp"
#include "shared/physics/world/batch.hpp"
#include "shared/physics/world/spawn.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

constexpr int ticks_per_action = 4;
constexpr int native_repeats = 5;
constexpr std::size_t worlds_in_cache = 16;

/// Drives a few worlds to their end while they are in the cache, and adds up their speeds.
/// `least_s` keeps the least time of each step.
double drive_few(const World& empty, std::span<const Vec2> rows, std::size_t first,
                 std::size_t count, std::size_t stride, std::span<double> least_s) {
  std::vector<World> worlds(count, empty);
  std::vector<Frame> frames(count, empty_frame(empty));
  std::vector<WorldFrame> listed;
  for (std::size_t i = 0; i < count; ++i) {
    spawn(worlds[i], 0, 0, {.station_m = rows[first + i].x, .speed_mps = rows[first + i].y});
    listed.push_back({&worlds[i], &frames[i]});
  }
  Batch batch;
  for (std::size_t row = first + stride; row < rows.size(); row += stride) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t i = 0; i < count; ++i) {
      const auto [steer, pedal] = rows[row + i];
      frames[i].inputs[0] = quantise_input(pedal, -pedal, steer);
    }
    for (int tick = 0; tick < ticks_per_action; ++tick) {
      batch.step(listed);
    }
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    least_s[row / stride - 1] = std::min(least_s[row / stride - 1], took.count());
  }
  double sum_mps = 0;
  for (const World& world : worlds) {
    const BodyState& body = world.state.cars[0].body;
    sum_mps += dot(body.velocity_mps, axes_of(body.orientation).forward);
  }
  return sum_mps;
}

void print_native_rate(std::size_t worlds, const char* file) {
  const Bytes bytes = must(read_file(file, std::size_t{1} << 30U));
  std::vector<Vec2> rows(bytes.size() / sizeof(Vec2));
  std::memcpy(rows.data(), bytes.data(), rows.size() * sizeof(Vec2));
  std::vector<std::string> warnings;
  const World empty = must(
      make_world({must(load_track("circuit", {}, warnings)), {must(load_car("gt", warnings))}}));
  double seconds = 0;
  double sum_mps = 0;
  for (std::size_t first = 0; first < worlds; first += worlds_in_cache) {
    const std::size_t count = std::min(worlds_in_cache, worlds - first);
    std::vector<double> least_s(rows.size() / worlds - 1, 1e9);
    for (int repeat = 0; repeat < native_repeats; ++repeat) {
      sum_mps += drive_few(empty, rows, first, count, worlds, least_s) / native_repeats;
    }
    seconds += std::reduce(least_s.begin(), least_s.end());
  }
  fmt::print("{} {}\n", seconds, sum_mps / static_cast<double>(worlds));
}

}  // namespace
}  // namespace chicane::test

// NOLINTNEXTLINE(bugprone-exception-escape): a failure may as well end the benchmark.
int main(int argc, char** argv) {
  if (argc != 3) {
    return 2;
  }
  chicane::test::print_native_rate(std::stoul(argv[1]), argv[2]);
}
