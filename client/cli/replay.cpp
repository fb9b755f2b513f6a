#include <chrono>
#include <cstdio>
#include <optional>
#include <thread>

#include "client/cli/commands.hpp"
#include "client/cli/nearest_tick.hpp"
#include "client/cli/telemetry.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/formats/replay/player.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/time/fixed_step_clock.hpp"
#include "shared/time/interpolation.hpp"

namespace chicane {
namespace {

constexpr double min_fps = 1;
constexpr double max_fps = 10'000;

struct ReplayOptions {
  std::string file;
  double fps = 60;
  double from_s = 0;
  std::optional<double> to_s;
  int seat = 0;
  std::string telemetry;
  bool poses = false;
  bool realtime = false;
  bool json = false;
};

/// Plays a stretch of a replay as a renderer would: each frame takes the ticks that have fallen
/// due, and shows the car between the last two.
class Playback {
 public:
  Playback(const ReplayOptions& options, Player& player, TelemetryWriter& telemetry)
      : options_(options), player_(player), telemetry_(telemetry), before_(car()) {}

  Status play_until(Tick last) {
    auto due = std::chrono::steady_clock::now();
    while (player_.tick() < last) {
      const std::chrono::nanoseconds length = steady_frame_length(options_.fps, frames_++);
      const Tick target = player_.tick() + clock_.advance(length);
      while (player_.tick() < std::min(target, last)) {
        CHICANE_TRY(step());
      }
      if (options_.realtime) {
        due += length;
        std::this_thread::sleep_until(due);
      }
      if (options_.poses && target <= last && clock_.ticks() > 0 && car().is(CarFlag::present)) {
        print_pose();
      }
    }
    return {};
  }

  std::uint64_t frames() const { return frames_; }

 private:
  const CarState& car() const { return player_.world().state.cars[options_.seat]; }

  Status step() {
    before_ = car();
    Status stepped = player_.step();
    if (stepped && car().is(CarFlag::present)) {
      telemetry_.write(player_.world(), options_.seat, player_.frame().inputs[options_.seat]);
    }
    return stepped;
  }

  void print_pose() const {
    const float alpha = clock_.alpha();
    const Pose pose = blend_pose(before_, car(), alpha);
    const Position place_m = pose.position_m + player_.world().track().spec().origin_m;
    const double time_s = to_seconds(time_at(player_.tick() - 1, alpha));
    const float yaw = yaw_rad(pose.orientation);
    if (options_.json) {
      print_json({{"event", "pose"},
                  {"time_s", time_s},
                  {"alpha", alpha},
                  {"x_m", place_m.x},
                  {"y_m", place_m.y},
                  {"z_m", place_m.z},
                  {"yaw_rad", yaw}});
    } else {
      fmt::print("{:>11}  alpha {:.3f}  x {:.3f} m  y {:.3f} m  z {:.3f} m  yaw {:.4f} rad\n",
                 format_lap_time(time_s), alpha, place_m.x, place_m.y, place_m.z, yaw);
      std::fflush(stdout);
    }
  }

  const ReplayOptions& options_;
  Player& player_;
  TelemetryWriter& telemetry_;
  CarState before_;
  FixedStepClock clock_;
  std::uint64_t frames_ = 0;
};

void check_options(const ReplayOptions& options, const Replay& replay) {
  if (nearest_tick(options.from_s) > replay.ticks) {
    give_up(fail("--from-s is {}; expected at most {:.3f}, the length of {}", options.from_s,
                 to_seconds(time_at(replay.ticks)), options.file));
  }
  if (options.to_s && *options.to_s < options.from_s) {
    give_up(fail("--to-s is {}; expected at least --from-s, {}", *options.to_s, options.from_s));
  }
  if (static_cast<std::uint32_t>(options.seat) >= replay.scene.settings.seats) {
    give_up(fail("--seat is {}; expected 0 to {} in {}", options.seat,
                 replay.scene.settings.seats - 1, options.file));
  }
  require(check_spares_inputs("--telemetry", options.telemetry, {options.file}));
}

void print_summary(const ReplayOptions& options, const Replay& replay, const Player& player,
                   std::uint64_t frames) {
  if (options.json) {
    print_json({{"event", "end"},
                {"file", options.file},
                {"complete", replay.trailer.has_value()},
                {"frames", frames},
                {"ticks", player.tick()},
                {"final_hash", format_hash(player.hash())}});
  } else {
    fmt::print("played {} to {} in {} frames; hash {} after {} ticks\n",
               format_lap_time(options.from_s), format_time(time_at(player.tick())), frames,
               format_hash(player.hash()), player.tick());
  }
}

Exit run_replay(const ReplayOptions& options) {
  const Replay replay = require(open_replay_file(options.file));
  check_options(options, replay);
  if (!replay.trailer) {
    print_warning(fmt::format("{}: it is incomplete, and stops at {}", options.file,
                              format_time(time_at(replay.ticks))));
  }
  TelemetryWriter telemetry(options.telemetry);
  Player player(replay);
  const Status sought = player.seek(nearest_tick(options.from_s));
  Playback playback(options, player, telemetry);
  const Tick last =
      options.to_s ? std::min(nearest_tick(*options.to_s), replay.ticks) : replay.ticks;
  const Status played = sought ? playback.play_until(last) : sought;
  require(telemetry.close());
  if (player.first_bad_tick()) {
    print_warning(within(options.file, played.error()).message);
    return Exit::check_failed;
  }
  require(played, options.file);
  print_summary(options, replay, player, playback.frames());
  return Exit::done;
}

}  // namespace

void declare_replay(Command command) {
  ReplayOptions& options = set_action(command, run_replay);
  const double longest_s = to_seconds(time_at(max_race_ticks));
  command.example("chicane replay lap.ghost --telemetry lap.csv");
  command.example("chicane replay race.replay --seat 2 --from-s 60 --to-s 65 --fps 144 --poses");
  command.required_text("file", options.file, "A ghost or a replay");
  command.number("--fps", options.fps, min_fps, max_fps, "Frames a second");
  command.number("--from-s", options.from_s, 0, longest_s, "Starts this many seconds in");
  command.number("--to-s", options.to_s, 0, longest_s, "Stops this many seconds in");
  command.number("--seat", options.seat, 0, max_seats - 1, "The car to follow");
  command.text("--telemetry", options.telemetry, "Saves a CSV row for each tick of that car");
  command.flag("--poses", options.poses, "Prints where each frame would draw that car");
  command.flag("--realtime", options.realtime, "Keeps to the wall clock");
  command.flag("--json", options.json, "Prints JSON objects, one a line");
}

}  // namespace chicane
