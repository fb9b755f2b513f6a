#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <stdexcept>
#include <thread>

#include "shared/cli/command_line.hpp"
#include "shared/physics/world/world.hpp"
#include "tests/bench/sections.hpp"

namespace chicane::bench {
namespace {

struct Section {
  const char* name;
  Table (*measure)(const Settings&);
};

constexpr std::array sections{
    Section{"engines", compare_engines},
    Section{"simd", compare_simd_paths},
    Section{"tyres", compare_tyres},
    Section{"races", compare_race_kinds},
    Section{"scaling", measure_scaling},
    Section{"batch", measure_batches},
    Section{"pile-up", measure_pile_up},
    Section{"snapshot", compare_snapshots},
    Section{"replay", measure_replay_verifying},
    Section{"ghosts", measure_ghost_verifying},
};

// A full run is long enough for a whole lap; a quick one takes the cars through the first corner.
constexpr int full_seconds = 100;
constexpr int full_repeats = 7;
constexpr int quick_seconds = 12;
constexpr int quick_repeats = 3;

struct Options {
  std::string section = "all";
  int cars = 0;
  int seconds = 0;
  int repeats = 0;
  bool no_peers = false;
  bool quick = false;
  bool json = false;
};

Settings settings_of(const Options& options) {
  const auto chosen = [&](int given, int quick, int full) {
    return given != 0 ? given : options.quick ? quick : full;
  };
  return {.seconds = chosen(options.seconds, quick_seconds, full_seconds),
          .repeats = chosen(options.repeats, quick_repeats, full_repeats),
          .grids = options.cars != 0 ? std::vector{static_cast<std::uint32_t>(options.cars)}
                                     : std::vector{1U, 6U, full_grid},
          .peers = !options.no_peers};
}

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) {
      return line.substr(line.find(':') + 2);
    }
  }
  return "An unnamed processor";
}

Outcome run_benchmark(const Options& options) try {
  const Settings settings = settings_of(options);
  if (!options.json) {
    fmt::print("{}, {} cores, {} path; {}.\nMedians of {} repeats of {} s of racing.\n",
               processor_name(), std::thread::hardware_concurrency(), name_of(default_simd_path()),
               CHICANE_BUILD, settings.repeats, settings.seconds);
  }
  for (const Section& section : sections) {
    if (options.section == "all" || options.section == section.name) {
      const Table table = section.measure(settings);
      options.json ? print_json_lines(section.name, table) : print_markdown(table);
    }
  }
  return Exit::done;
} catch (const std::runtime_error& error) {
  return Error{error.what()};
}

void declare(Command& program) {
  const auto options = std::make_shared<Options>();
  std::vector<std::string> names{"all"};
  for (const Section& section : sections) {
    names.emplace_back(section.name);
  }
  program.example("chicane-bench --quick");
  program.example("perf record chicane-bench --section engines --no-peers --cars 24 --repeats 30");
  program.choice("--section", options->section, names, "Runs only this section");
  program.number("--cars", options->cars, 0, max_seats,
                 "Races this many cars in the sections that try several grids; 0 is 1, 6 and 24");
  program.number("--seconds", options->seconds, 0, 600,
                 fmt::format("The length of each race; 0 is {}", full_seconds));
  program.number("--repeats", options->repeats, 0, 100'000,
                 fmt::format("How often each case is timed; 0 is {}", full_repeats));
  program.flag("--no-peers", options->no_peers, "Leaves out Jolt and Bullet");
  program.flag(
      "--quick", options->quick,
      fmt::format("Takes {} repeats of {} s, unless told otherwise", quick_repeats, quick_seconds));
  program.flag("--json", options->json, "Prints one JSON object for each row");
  program.action([options] { return run_benchmark(*options); });
}

}  // namespace
}  // namespace chicane::bench

int main(int argc, char** argv) {
  return chicane::run_program(argc, argv, "chicane-bench",
                              "Times Chicane's simulation, beside Jolt's and Bullet's vehicles.",
                              chicane::bench::declare);
}
