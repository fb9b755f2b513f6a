// The cost of verifying. `chicane verify` is run as a user runs it, so starting it counts too.
#include <algorithm>
#include <thread>

#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/replay_writer.hpp"
#include "shared/formats/replay/verify.hpp"
#include "tests/bench/recording.hpp"
#include "tests/bench/sections.hpp"
#include "tests/support/must.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane::bench {
namespace {

constexpr double verify_target = 1.5;
constexpr double ns_per_ms = 1e6;

void run_chicane(const test::Arguments& arguments) {
  const test::Finished finished = test::run("chicane", arguments);
  if (finished.status != 0) {
    test::must(fail("chicane {} failed: {}{}", arguments.front(), finished.out, finished.err));
  }
}

Trial command_trial(double (*clock)(), const test::Arguments& arguments) {
  return [=] { return time_ns(clock, [&] { run_chicane(arguments); }); };
}

void write_replay(const Recording& race, const std::filesystem::path& file) {
  const KeyPair key(KeySeed{});
  ReplayWriter writer = test::must(ReplayWriter::create(file, race.scene, endless_race, {key}));
  for (std::size_t seat = 0; seat < race.inputs.cars; ++seat) {
    const std::string name = fmt::format("Bot {}", seat);
    writer.introduce({.name = name, .key = key.derive(name).public_key(), .bot = true});
  }
  RaceLoop loop(race.scene);
  test::must(writer.record(loop.world(), loop.frame(), loop.hash()));
  for (Tick tick = 0; tick < race.inputs.ticks(); ++tick) {
    loop.tick(race.inputs.at(tick));
    test::must(writer.record(loop.world(), loop.frame(), loop.hash()));
  }
  test::must(writer.finish());
}

/// The steps of a race, without its rules or its hash.
double time_bare_steps(const Recording& race) {
  World world = RaceLoop(race.scene).world();
  Frame frame = empty_frame(world);
  return time_ns(thread_cpu_ns, [&] {
    for (Tick tick = 0, end = race.inputs.ticks(); tick < end; ++tick) {
      std::ranges::copy(race.inputs.at(tick), frame.inputs.begin());
      step(world, frame);
    }
  });
}

/// Each lap has a pace of its own, so that no two ghosts take the same branches.
std::vector<std::string> save_ghosts(const test::ScratchFolder& folder, int count) {
  std::vector<std::string> files;
  for (int seed = 0; seed < count; ++seed) {
    files.push_back((folder / fmt::format("{}.ghost", seed)).string());
    run_chicane({"lap", "--seed", std::to_string(seed), "--out", files.back()});
  }
  return files;
}

/// What verifying costs with nothing shared between files. It runs in this process.
void verify_each(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    const Verdict verdict = verify(test::must(file_source(file)), {});
    test::must(verdict.reason ? *verdict.reason : Status());
  }
}

}  // namespace

Table measure_replay_verifying(const Settings& settings) {
  Table table{"Verifying a race replay, in ms of CPU time",
              {{"cars", "cars"},
               {"steps_ms", "the steps alone", 1},
               {"verify_ms", "chicane verify", 1},
               {"ratio", "ratio", 2},
               {"at_most", "at most", 1},
               {"met", "met"}}};
  const test::ScratchFolder folder;
  const std::string file = (folder / "race.replay").string();
  for (const std::uint32_t cars : settings.grids) {
    const Recording race = record_race(usual_scene(cars), settings.seconds);
    write_replay(race, file);
    const std::vector<double> ns = interleaved_medians(
        {{[&] { return time_bare_steps(race); }, command_trial(children_cpu_ns, {"verify", file})}},
        settings.repeats);
    const double ratio = ns[1] / ns[0];
    table.rows.push_back({static_cast<double>(cars), ns[0] / ns_per_ms, ns[1] / ns_per_ms, ratio,
                          verify_target, ratio <= verify_target});
  }
  return table;
}

Table measure_ghost_verifying(const Settings& settings) {
  // A ghost is a whole lap, so a shorter run takes fewer of them.
  const int ghosts_per_core = 1 + settings.seconds / 4;
  const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
  const int ghosts = ghosts_per_core * cores;

  const test::ScratchFolder folder;
  const std::vector<std::string> files = save_ghosts(folder, ghosts);
  const Trial one_by_one = [&] { return time_ns(wall_ns, [&] { verify_each(files); }); };
  const auto verify_on = [&](int jobs) {
    return command_trial(wall_ns,
                         {"verify", "--jobs", std::to_string(jobs), folder.path().string()});
  };
  const std::vector<double> ns =
      interleaved_medians({{one_by_one, verify_on(1), verify_on(cores)}}, settings.repeats);
  Table table{"Verifying many ghosts, by the wall clock",
              {{"case", "how"},
               {"cores", "cores"},
               {"ghosts", "ghosts"},
               {"ms_per_ghost", "ms per ghost", 1},
               {"speed_up", "times as fast as the row above", 2}}};
  const auto add_row = [&](const std::string& how, int used_cores, std::size_t trial) {
    table.rows.push_back({how, static_cast<double>(used_cores), static_cast<double>(ghosts),
                          ns[trial] / ns_per_ms / ghosts,
                          trial == 0 ? Cell() : Cell(ns[trial - 1] / ns[trial])});
  };
  add_row("one at a time", 1, 0);
  add_row("batched", 1, 1);
  add_row("batched", cores, 2);
  return table;
}

}  // namespace chicane::bench
