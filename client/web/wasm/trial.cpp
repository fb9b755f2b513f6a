// A time trial with no server. Any valid lap can become a ghost, as with `chicane lap`.
#include <deque>
#include <optional>

#include "client/web/wasm/timing_screen.hpp"
#include "client/web/wasm/view_call.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/race/trial_run.hpp"
#include "shared/time/input_sampler.hpp"

namespace chicane {
namespace {

/// Each holds every input since its run began, so an evening's laps would fill the memory.
constexpr std::size_t max_recent_laps = 50;

class OfflineTrial {
 public:
  OfflineTrial(const Venue& venue, const WorldSettings& settings, Identity driver)
      : recorder_(std::move(driver)),
        trial_(venue, {.world = settings}, recorder_),
        run_(start_run()) {
    screen_.observe(run_.heat);
  }

  /// A press of the reset button is heeded at once, and is never recorded.
  void play(const Input& input, std::chrono::nanoseconds elapsed) {
    const bool resets = input.holds(Button::reset);
    if (resets && !held_reset_) {
      run_ = start_run();
    }
    held_reset_ = resets;
    sampler_.add_frame(elapsed, input.with(Button::reset, false));
    while (const std::optional<Input> sampled = sampler_.next_input(run_.heat.tick())) {
      step(*sampled);
    }
    screen_.observe(run_.heat);
  }

  void reply_frame() const {
    reply_blended_world(run_.before, run_.heat.world(), sampler_.alpha());
    screen_.reply(0);
    reply::number("validLaps", valid_laps_);
  }

  /// The latest valid laps. The last is number `valid_laps()`.
  const std::deque<Ghost>& recent() const { return recent_; }
  std::uint32_t valid_laps() const { return valid_laps_; }

 private:
  struct Run {
    Heat heat;
    Frame frame = empty_frame(heat.world());
    std::vector<CarState> before = heat.world().state.cars;
  };

  Run start_run() { return {trial_.next_run(unshifted_spawn_seed)}; }

  void step(const Input& input) {
    run_.frame.inputs.front() = input;
    run_.before = run_.heat.world().state.cars;
    run_.heat.advance(run_.frame);
    const bool respawns = trial_.observe(run_.heat, run_.frame);
    for (const EntryLap& ended : run_.heat.ended_laps()) {
      if (ended.lap.valid) {
        keep(ended.lap);
      }
    }
    if (respawns) {
      screen_.observe(run_.heat);
      run_ = start_run();
    }
  }

  void keep(const Lap& lap) {
    ++valid_laps_;
    recent_.push_back(recorder_.cut(lap));
    if (recent_.size() > max_recent_laps) {
      recent_.pop_front();
    }
  }

  GhostRecorder recorder_;
  TimeTrial trial_;
  Run run_;
  InputSampler sampler_;
  TimingScreen screen_;
  std::deque<Ghost> recent_;
  std::uint32_t valid_laps_ = 0;
  bool held_reset_ = false;
};

std::optional<OfflineTrial> offline_trial;

/// From `track` and `car`, which are canonical, and the settings.
Result<Scene> scene_from_content() {
  Result<Track> track = decode_track(argument::bytes("track"));
  Result<CarModel> car = track ? decode_car(argument::bytes("car")) : track.error();
  CHICANE_TRY(car);
  return Scene{std::make_shared<Track>(*std::move(track)),
               {std::make_shared<CarModel>(*std::move(car))},
               {.damage = static_cast<DamageMode>(argument::index("damage")),
                .abs_allowed = argument::flag("absAllowed"),
                .tcs_allowed = argument::flag("tcsAllowed")}};
}

/// The track, the first car and the settings of a ghost or a replay, but not an episode's grip.
Result<Scene> scene_from_file(Bytes file) {
  const Result<Replay> replay = open_replay(memory_source(std::move(file)));
  CHICANE_TRY(replay);
  reply::flag("isGhost", replay->header.ghost.has_value());
  const WorldSettings& settings = replay->scene.settings;
  return Scene{replay->scene.track,
               {replay->scene.models.front()},
               {.damage = settings.damage,
                .abs_allowed = settings.abs_allowed,
                .tcs_allowed = settings.tcs_allowed}};
}

}  // namespace

CHICANE_CALL(trial_open) {
  const Result<KeyPair> key = key_argument();
  Bytes file = argument::bytes("file");
  const Result<Scene> scene =
      file.empty() ? scene_from_content() : scene_from_file(std::move(file));
  if (!key || !scene) {
    return key ? scene.error() : key.error();
  }
  CHICANE_TRY(start_run(*scene, unshifted_spawn_seed));
  const Venue venue{scene->track, scene->models};
  offline_trial.emplace(venue, scene->settings,
                        Identity{argument::text("name"), key->public_key()});
  reply_venue(venue);
  reply_conditions(scene->settings);
  return {};
}

CHICANE_CALL(trial_frame) {
  offline_trial->play(input_argument(), time_argument("elapsedS"));
  offline_trial->reply_frame();
  return {};
}

CHICANE_CALL(trial_laps) {
  const auto laps = reply::list("laps");
  std::size_t number = offline_trial->valid_laps() - offline_trial->recent().size();
  for (const Ghost& ghost : offline_trial->recent()) {
    const auto lap = reply::object();
    reply::number("number", static_cast<double>(++number));
    reply::seconds("lapS", ghost.claim.lap_us);
  }
  return {};
}

CHICANE_CALL(trial_ghost) {
  const Result<KeyPair> key = key_argument();
  CHICANE_TRY(key);
  const std::deque<Ghost>& recent = offline_trial->recent();
  const std::size_t age = offline_trial->valid_laps() - argument::index("number");
  if (age >= recent.size()) {
    return fail("only the last {} valid laps are kept", max_recent_laps);
  }
  reply::bytes("file", seal_ghost(recent[recent.size() - 1 - age], {*key}));
  return {};
}

}  // namespace chicane
