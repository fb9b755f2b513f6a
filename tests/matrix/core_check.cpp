// The self-test as a program of the core alone, for each machine of the matrix.
//
// It prints a line for each check: `same` or `differs`, the path, the name and the hash. With
// --time it prints the cost of a step instead: the path, the replay, and ns per car-tick.
#include <algorithm>
#include <ctime>
#include <limits>
#include <string_view>

#ifdef __wasi__
#include <wasi/api.h>
#endif

#include "shared/base/format.hpp"
#include "shared/formats/replay/player.hpp"
#include "shared/tools/selftest/selftest.hpp"

namespace chicane {
namespace {

/// The fastest is reported. A WebAssembly engine needs the first few to optimise the code.
constexpr int timed_runs = 20;

double cpu_time_ns() {
#ifdef __wasi__
  // WASI's C library has no clock() of CPU time.
  __wasi_timestamp_t time_ns = 0;
  return __wasi_clock_time_get(__WASI_CLOCKID_PROCESS_CPUTIME_ID, 1, &time_ns) == 0
             ? static_cast<double>(time_ns)
             : std::numeric_limits<double>::quiet_NaN();
#else
  return static_cast<double>(std::clock()) * 1e9 / CLOCKS_PER_SEC;
#endif
}

/// Times the steps alone, without decoding or hashing.
Result<double> ns_per_car_tick(const Replay& replay, SimdPath path) {
  Player player(replay, path);
  const World start = player.world();
  std::vector<Frame> frames;
  double car_ticks = 0;
  while (!player.at_end()) {
    if (const Status stepped = player.step(); !stepped) {
      return stepped.error();
    }
    frames.push_back(player.frame());
    for (const CarState& car : player.world().state.cars) {
      car_ticks += car.is(CarFlag::present) ? 1 : 0;
    }
  }

  double fastest_ns = std::numeric_limits<double>::infinity();
  for (int run = 0; run < timed_runs; ++run) {
    World world = start;
    const double start_ns = cpu_time_ns();
    for (const Frame& frame : frames) {
      step(world, frame);
    }
    fastest_ns = std::min(cpu_time_ns() - start_ns, fastest_ns);
  }
  return fastest_ns / car_ticks;
}

int print_times() {
  for (const SimdPath path : available_simd_paths()) {
    for (const GoldenReplay& golden : golden_replays()) {
      const Result<Replay> replay = open_replay(golden.source());
      const Result<double> time_ns = replay ? ns_per_car_tick(*replay, path) : replay.error();
      if (!time_ns) {
        fmt::print(stderr, "{}: {}\n", golden.name, time_ns.error().message);
        return 1;
      }
      fmt::print("{} {} {:.0f} ns per car-tick\n", name_of(path), golden.name, *time_ns);
    }
  }
  return 0;
}

int print_checks() {
  const std::vector<SelfCheck> checks = run_selftest(available_simd_paths());
  for (const SelfCheck& check : checks) {
    fmt::print("{} {} {} {}{}\n", check.hash == check.pinned_hash ? "same" : "differs",
               name_of(check.path), check.name, format_hash(check.hash),
               check.fault ? ": " + check.fault->message : "");
  }
  return selftest_status(checks) ? 0 : 1;
}

}  // namespace
}  // namespace chicane

int main(int argc, char** argv) {
  if (argc == 1) {
    return chicane::print_checks();
  }
  if (argc == 2 && std::string_view(argv[1]) == "--time") {
    return chicane::print_times();
  }
  fmt::print(stderr, "usage: chicane-core-check [--time]\n");
  return 2;
}
