#include <limits>
#include <optional>

#include "client/cli/commands.hpp"
#include "client/cli/driver_flags.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/race/time_trial.hpp"

namespace chicane {
namespace {

struct LapOptions {
  ContentOptions content;
  std::string out;
  std::string name;
  std::string key_file;
  std::uint64_t seed = 0;
  SkillFlag skill;
  bool json = false;
};

struct FlyingLap {
  std::optional<Lap> lap;
  Tick ticks = 0;
  std::uint64_t hash = 0;

  bool valid() const { return lap && lap->valid; }
};

FlyingLap drive_lap(const Scene& scene, const LapOptions& options, GhostRecorder& recorder) {
  TimeTrial trial({scene.track, scene.models},
                  {.world = scene.settings, .laps = 1, .single_run = true}, recorder);
  Heat run = trial.next_run(unshifted_spawn_seed);
  const Skill skill = options.skill.value();
  Driver driver(plan_driving(*scene.track, *scene.models.front(), skill), 0, options.seed, skill);
  Frame frame = empty_frame(run.world());
  while (trial.is_driving()) {
    if (run.tick() % ticks_per_decision == 0) {
      frame.inputs.front() = driver.drive(run.world());
    }
    run.advance(frame);
    trial.observe(run, frame);
  }
  return {trial.standing().last_lap, run.tick(), run.hash()};
}

void print_lap(const LapOptions& options, const Scene& scene, const FlyingLap& flying) {
  const bool saved = flying.valid() && !options.out.empty();
  if (options.json) {
    print_json({{"lap_s", flying.lap ? Json(to_seconds(flying.lap->time_us)) : Json()},
                {"valid", flying.valid()},
                {"sectors_s", flying.lap ? sectors_json(flying.lap->sector_us) : Json()},
                {"ticks", flying.ticks},
                {"final_hash", format_hash(flying.hash)},
                {"ghost", saved ? Json(options.out) : Json()}});
  } else if (const std::optional<Lap>& lap = flying.lap) {
    fmt::print("{} at {}: {}{}\n", printable(scene.models.front()->spec().name),
               printable(scene.track->spec().name), format_time(lap->time_us),
               lap->valid ? "" : " (invalid)");
    fmt::print("sectors  {}  {}  {}\n", format_time(lap->sector_us[0]),
               format_time(lap->sector_us[1]), format_time(lap->sector_us[2]));
    fmt::print("hash     {} after {} ticks\n", format_hash(flying.hash), flying.ticks);
    if (saved) {
      fmt::print("ghost    {}\n", printable(options.out));
    }
  }
  if (!flying.valid()) {
    print_warning(fmt::format("{}{}",
                              flying.lap ? "the lap is invalid: all four wheels left the track"
                                         : "the built-in driver did not get round in an hour",
                              options.out.empty() ? "" : ", so no ghost was saved"));
  }
}

std::string driver_name(const LapOptions& options) {
  const bool asks_key = options.name.empty() && !options.out.empty();
  const std::string name =
      asks_key ? require(load_named_user_key(options.key_file)).name : options.name;
  return name.empty() ? "Built-in driver" : name;
}

Exit run_lap(const LapOptions& options) {
  const std::string name = driver_name(options);
  require(check_name(name), "--name");
  const Scene scene = require(resolve_scene(options.content));
  const KeyPair key = key_to_sign(options.out, options.key_file, options.content);
  GhostRecorder recorder({.name = name, .key = key.public_key(), .bot = true});
  const FlyingLap flying = drive_lap(scene, options, recorder);
  if (recorder.best() && !options.out.empty()) {
    const Bytes ghost = seal_ghost(*recorder.best(), {key});
    require(write_file(options.out, ghost));
  }
  print_lap(options, scene, flying);
  return flying.valid() ? Exit::done : Exit::check_failed;
}

}  // namespace

void declare_lap(Command command) {
  LapOptions& options = set_action(command, run_lap);
  command.example("chicane lap --track Monza.csv --car gt --out monza.ghost");
  add_track_flags(command, options.content);
  add_car_flag(command, options.content);
  command.text("--out", options.out, "Saves a valid lap here, as a signed ghost");
  command.text("--name", options.name,
               "The driver's name in the ghost (default: the key's name, or else Built-in driver)");
  command.text("--key", options.key_file, "Signs with this key file, and not with your own key");
  command.number("--seed", options.seed, 0, std::numeric_limits<std::uint32_t>::max(),
                 "Varies the driver's pace a little");
  options.skill.add_to(command);
  command.flag("--json", options.json, "Prints one JSON object");
}

}  // namespace chicane
