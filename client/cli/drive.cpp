// `chicane drive`: one car, scripted inputs, and everything that it does.
#include <algorithm>

#include "client/cli/commands.hpp"
#include "client/cli/input_script.hpp"
#include "client/cli/nearest_tick.hpp"
#include "client/cli/telemetry.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/output.hpp"
#include "shared/physics/vehicle/dynamics.hpp"
#include "shared/physics/world/damage_names.hpp"
#include "shared/race/heat.hpp"
#include "shared/time/fixed_step_clock.hpp"

namespace chicane {
namespace {

struct DriveOptions {
  ContentOptions content;
  std::string inputs;
  std::optional<double> seconds;
  double at_m = 0;
  double offset_m = 0;
  double heading_deg = 0;
  double speed_mps = 0;
  std::string abs = "on";
  std::string tcs = "on";
  std::string damage = "full";
  double fps = ticks_per_second;
  std::string telemetry;
  bool json = false;
};

Heat set_up_heat(const DriveOptions& options) {
  const Scene scene = require(resolve_scene(options.content));
  const auto damage = std::find(damage_names.begin(), damage_names.end(), options.damage);
  const Placement placement{.station_m = static_cast<float>(options.at_m),
                            .offset_m = static_cast<float>(options.offset_m),
                            .heading_rad = static_cast<float>(options.heading_deg) * rad_per_deg,
                            .speed_mps = static_cast<float>(options.speed_mps)};
  const Episode episode{.cars = {{.placement = placement}},
                        .world = {.damage = static_cast<DamageMode>(damage - damage_names.begin()),
                                  .abs_allowed = options.abs == "on",
                                  .tcs_allowed = options.tcs == "on"}};
  Heat heat = require(Heat::start_episode({scene.track, scene.models}, episode, Hashing::chained));
  constexpr double noticeable_m = 0.05;
  if (const float offset_m = heat.world().state.cars[0].place.offset_m;
      abs(offset_m - options.offset_m) > noticeable_m) {
    print_warning(fmt::format("--offset-m {} is beyond a barrier; the car starts at {:.2f} m",
                              options.offset_m, offset_m));
  }
  return heat;
}

std::vector<Lap> simulate(Heat& heat, const InputScript& script, Tick ticks, double fps,
                          TelemetryWriter& telemetry) {
  std::vector<Lap> laps;
  Frame frame = empty_frame(heat.world());
  FixedStepClock clock;
  for (std::uint64_t index = 0; heat.tick() < ticks; ++index) {
    clock.advance(steady_frame_length(fps, index));
    while (heat.tick() < std::min(clock.ticks(), ticks)) {
      frame.inputs[0] = script.at(heat.tick());
      heat.advance(frame);
      for (const EntryLap& ended : heat.ended_laps()) {
        laps.push_back(ended.lap);
      }
      telemetry.write(heat.world(), 0, frame.inputs[0]);
    }
  }
  return laps;
}

void print_drive_json(const Heat& heat, std::span<const Lap> driven) {
  const CarState& car = heat.world().state.cars[0];
  Json laps = Json::array();
  for (const Lap& lap : driven) {
    laps.push_back({{"lap_s", to_seconds(lap.time_us)}, {"valid", lap.valid}});
  }
  print_json({{"ticks", heat.tick()},
              {"final_hash", format_hash(heat.hash())},
              {"laps", laps},
              {"station_m", car.place.station_m},
              {"offset_m", car.place.offset_m},
              {"speed_mps", length(car.body.velocity_mps)}});
}

void print_drive(const Heat& heat, std::span<const Lap> driven) {
  const CarState& car = heat.world().state.cars[0];
  const float speed_mps = length(car.body.velocity_mps);
  fmt::print("ticks       {}\n", heat.tick());
  fmt::print("ends at     station {:.2f} m, offset {:.2f} m\n", car.place.station_m,
             car.place.offset_m);
  fmt::print("speed       {:.2f} m/s ({:.1f} km/h)\n", speed_mps, speed_mps * 3.6F);
  for (const Lap& lap : driven) {
    fmt::print("lap {:<7} {}{}\n", lap.number, format_lap_time(to_seconds(lap.time_us)),
               lap.valid ? "" : " (invalid)");
  }
  fmt::print("final hash  {}\n", format_hash(heat.hash()));
}

Exit drive(const DriveOptions& options) {
  if (!options.seconds) {
    give_up(fail("--seconds is required; see --help"));
  }
  const InputScript script = options.inputs.empty() ? InputScript() : InputScript(options.inputs);
  Heat heat = set_up_heat(options);
  require(check_spares_inputs("--telemetry", options.telemetry,
                              {options.inputs, options.content.track,
                               options.content.track_options.right_edge, options.content.car}));
  TelemetryWriter telemetry(options.telemetry);

  const std::vector<Lap> laps =
      simulate(heat, script, nearest_tick(*options.seconds), options.fps, telemetry);
  require(telemetry.close());
  (options.json ? print_drive_json : print_drive)(heat, laps);
  return Exit::done;
}

}  // namespace

void declare_drive(Command command) {
  DriveOptions& options = set_action(command, drive);
  add_track_flags(command, options.content);
  add_car_flag(command, options.content);
  command.text("--inputs", options.inputs,
               "A CSV file of time_s,throttle,brake,steer; without one the car coasts");
  command.number("--seconds", options.seconds, 0, longest_drive_s, "How long to drive (required)");
  command.number("--at-m", options.at_m, -100'000, 100'000,
                 "Where to start, along the centre line from the start line");
  command.number("--offset-m", options.offset_m, -1000, 1000, "To the left of the centre line");
  command.number("--heading-deg", options.heading_deg, -360, 360,
                 "To the left of the centre line's direction");
  command.number("--speed-mps", options.speed_mps, -max_speed_mps, max_speed_mps,
                 "The speed at the start");
  command.choice("--abs", options.abs, {"on", "off"}, "Anti-lock brakes, if the car has them");
  command.choice("--tcs", options.tcs, {"on", "off"}, "Traction control, if the car has it");
  command.choice("--damage", options.damage, {damage_names.begin(), damage_names.end()},
                 "What a crash does");
  command.number("--fps", options.fps, 1, 10'000,
                 "The frame rate that feeds the clock; it changes no result");
  command.text("--telemetry", options.telemetry, "A CSV file to write, with a row for each tick");
  command.flag("--json", options.json, "Print one JSON object");
  command.example("chicane drive --inputs stop.csv --speed-mps 50 --seconds 6 --telemetry out.csv");
}

}  // namespace chicane
