// Measures long replays: their size, the time to seek, and the memory that recording and verifying
// take. The built-in driver drives every car. chicane-bench times verifying.
#include <algorithm>
#include <ctime>
#include <filesystem>

#include <sys/resource.h>
#include <unistd.h>

#include "shared/base/random.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/output.hpp"
#include "shared/formats/replay/player.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/replay/verify.hpp"
#include "shared/physics/world/snapshot.hpp"
#include "shared/race/trial_run.hpp"
#include "tests/replay/recordings.hpp"

namespace chicane {
namespace {

using test::must;

constexpr Tick ticks_per_minute = Tick{60} * ticks_per_second;
constexpr std::uint32_t field_size = 24;

/// Noise on the steering and the throttle, as a share of their travel. Analogue controls never
/// rest.
constexpr float hand_tremor = 0.005F;

double cpu_s() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

long peak_memory_kib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

std::uint64_t bytes_without_content(const Replay& replay) {
  return replay.source.size - (replay.content.end() - replay.content.offset);
}

/// The drivers of every seat, and the hash of what they do.
class Field {
 public:
  explicit Field(World start, float tremor = 0)
      : world(std::move(start)), frame(empty_frame(world)), tremor_(tremor) {
    const auto plan = plan_driving(world.track(), *world.scene.models.front());
    for (std::uint32_t seat = 0; seat < frame.inputs.size(); ++seat) {
      drivers_.emplace_back(plan, seat, seat);
    }
  }

  void advance() {
    for (std::size_t seat = 0; seat < drivers_.size(); ++seat) {
      if (world.state.tick % ticks_per_decision == 0) {
        frame.inputs[seat] = shake(drivers_[seat].drive(world));
      }
    }
    step(world, frame);
    hash = state_hash(world.state, hash);
  }

  World world;
  Frame frame;
  std::uint64_t hash = 0;

 private:
  Input shake(Input input) {
    const auto shaken = [&](float level) { return level + random_.between(-tremor_, tremor_); };
    const float throttle = shaken(static_cast<float>(input.throttle) / full_pedal);
    const Input moved =
        quantise_input(throttle, 0, shaken(static_cast<float>(input.steer) / full_steer));
    input.throttle = moved.throttle;
    input.steer = moved.steer;
    return input;
  }

  std::vector<Driver> drivers_;
  float tremor_;
  Random random_{1};
};

std::uint64_t ghost_bytes(const Scene& scene, float tremor) {
  Field field(must(start_run(scene, 1)), tremor);
  GhostRecorder recorder({.name = "Built-in driver"});
  recorder.start(scene, 1);
  while (field.world.state.tick < Tick{90} * ticks_per_second) {
    field.advance();
    recorder.record(field.frame, field.hash);
  }
  const Bytes file = seal_ghost(recorder.cut({.number = 1}), {KeyPair::generate()});
  return bytes_without_content(must(open_replay(memory_source(file))));
}

void record_race(Scene scene, int minutes, const std::filesystem::path& path) {
  scene.settings.seats = field_size;
  const RaceSettings settings{.laps = max_race_laps};
  Field field(must(make_world(scene)));
  ReplayWriter writer = must(ReplayWriter::create(path, scene, settings, {KeyPair::generate()}));
  for (std::uint8_t seat = 0; seat < field_size; ++seat) {
    writer.introduce({.name = fmt::format("Bot {}", seat + 1), .bot = true});
    field.frame.events.push_back({.kind = EventKind::join, .seat = seat, .slot = seat});
  }
  long early_kib = 0;
  while (field.world.state.tick < minutes * ticks_per_minute) {
    field.advance();
    must(writer.record(field.world, field.frame, field.hash));
    field.frame.events.clear();
    early_kib = field.world.state.tick == ticks_per_minute ? peak_memory_kib() : early_kib;
  }
  must(writer.finish());
  const auto moving = [](const CarState& car) { return length(car.body.velocity_mps) > 5; };
  print_json({{"minutes", minutes},
              {"cars", field_size},
              {"cars_moving_at_the_end", std::ranges::count_if(field.world.state.cars, moving)},
              {"race_bytes", bytes_without_content(must(open_replay_file(path)))},
              {"peak_kib_after_a_minute", early_kib},
              {"peak_kib_after_recording", peak_memory_kib()}});
}

void measure_verifying_memory(const std::filesystem::path& path) {
  const Verdict verdict = verify(must(file_source(path)), {});
  must(verdict.reason ? *verdict.reason : Status());
  print_json({{"peak_kib_after_verifying", peak_memory_kib()}});
}

/// Seeks backwards to the tick before each seek point, which is the longest way to go.
void measure_seeking(const std::filesystem::path& path) {
  const double opening_s = cpu_s();
  const Replay replay = must(open_replay_file(path));
  const double open_ms = (cpu_s() - opening_s) * 1000;
  Player player(replay);
  std::vector<double> seeks_ms;
  for (std::size_t left = replay.seek_points.size(); left > 0; --left) {
    const double start_s = cpu_s();
    must(player.seek(replay.seek_points[left - 1].tick - 1));
    seeks_ms.push_back((cpu_s() - start_s) * 1000);
  }
  std::ranges::sort(seeks_ms);
  print_json({{"open_cpu_ms", open_ms},
              {"longest_seek_median_cpu_ms", seeks_ms[seeks_ms.size() / 2]},
              {"longest_seek_worst_cpu_ms", seeks_ms.back()}});
}

Outcome measure(const ContentOptions& content, int minutes) {
  const Scene scene = must(resolve_scene(content));
  const auto path =
      std::filesystem::temp_directory_path() / fmt::format("chicane-bench-{}.replay", ::getpid());
  print_json({{"ghost_90_s_bytes", ghost_bytes(scene, 0)},
              {"ghost_90_s_bytes_with_tremor", ghost_bytes(scene, hand_tremor)}});
  record_race(scene, minutes, path);
  measure_verifying_memory(path);
  measure_seeking(path);
  std::filesystem::remove(path);
  return Exit::done;
}

}  // namespace
}  // namespace chicane

int main(int argc, char** argv) {
  chicane::ContentOptions content;
  int minutes = 60;
  const auto declare = [&](chicane::Command& program) {
    program.example("chicane-replay-bench --track Monza.csv");
    add_track_flags(program, content);
    add_car_flag(program, content);
    program.number("--minutes", minutes, 1, 24 * 60, "The length of the race");
    program.action([&] { return chicane::measure(content, minutes); });
  };
  return chicane::run_program(argc, argv, "chicane-replay-bench",
                              "Measures the size, the seeking and the memory of replays.", declare);
}
