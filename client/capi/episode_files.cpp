#include "client/capi/episode_files.hpp"

#include <utility>
#include <vector>

#include "shared/formats/replay/episode_recorder.hpp"
#include "shared/formats/replay/ghost_recorder.hpp"
#include "shared/formats/replay/seal.hpp"

namespace chicane {
namespace {

Identity bot_named(const KeyPair& owner, const std::string& name) {
  return {.name = name, .key = owner.derive(name).public_key(), .bot = true};
}

Status check_time_trial(const LocalWorld& world) {
  const Episode& episode = world.episode();
  if (episode.world.endurance) {
    return fail(
        "an episode with fuel, wear, rain or a pit lane has no ghost; save a replay instead");
  }
  if (episode.cars.size() > 1 || episode.race || !world.record().start.placements.empty() ||
      episode.world.grip != 1 || episode.cars.front().ballast_kg != 0) {
    return fail(
        "only a lone car with no placement, race rules, ballast or change of grip has a ghost; "
        "save a replay instead");
  }
  return {};
}

Result<Ghost> cut_ghost(const LocalWorld& world, const Identity& driver) {
  CHICANE_TRY(check_time_trial(world));
  const EpisodeRecord& record = world.record();
  GhostRecorder recorder(driver);
  TimeTrial trial(world.scene().venue, {.world = settings_of(world.episode()), .single_run = true},
                  recorder);
  Heat run = trial.next_run(record.start.seed);
  Frame frame = empty_frame(run.world());
  // A ghost has no events, so it ends before the first.
  const auto goes_on = [&] { return trial.is_driving() && run.tick() != world.first_event_tick(); };
  for (std::size_t step = 0; step < record.inputs.size(); ++step) {
    frame.inputs.front() = record.inputs[step].input;
    for (std::uint16_t tick = 0; tick < record.inputs[step].ticks && goes_on(); ++tick) {
      run.advance(frame);
      trial.observe(run, frame);
    }
  }
  if (!recorder.best()) {
    return fail("there is no valid lap to save as a ghost; save a replay instead");
  }
  return *recorder.best();
}

/// A name that is too long for its number loses its last characters.
std::string numbered(std::string name, std::uint32_t number) {
  const std::string suffix = fmt::format(" {}", number);
  while (!name.empty() && !check_name(name + suffix)) {
    name.pop_back();
  }
  return name + suffix;
}

std::vector<Identity> drivers_of(const LocalScene& scene, const KeyPair& owner,
                                 const std::string& name) {
  std::vector<Identity> drivers;
  drivers.reserve(scene.seats());
  for (std::uint32_t learner = 0; learner < scene.learners; ++learner) {
    drivers.push_back(bot_named(owner, scene.learners == 1 ? name : numbered(name, learner)));
  }
  // A key follows from a name, so no opponent may have a learner's.
  const std::string opponent = name.starts_with("House") ? "Opponent" : "House";
  for (std::uint32_t number = 1; number <= scene.opponents; ++number) {
    drivers.push_back(bot_named(owner, numbered(opponent, number)));
  }
  return drivers;
}

}  // namespace

Result<Bytes> ghost_file_of(const LocalWorld& world, const KeyPair& owner,
                            const std::string& name) {
  const Result<Ghost> ghost = cut_ghost(world, bot_named(owner, name));
  CHICANE_TRY(ghost);
  return seal_ghost(*ghost, {owner.derive(name)});
}

Result<Bytes> replay_file_of(const LocalWorld& world, const KeyPair& owner,
                             const std::string& name) {
  CHICANE_TRY(world.check_recorded());
  const LocalScene& scene = world.scene();
  Result<EpisodeRecorder> recorder = EpisodeRecorder::start(
      scene.venue, world.episode(), drivers_of(scene, owner, name), owner.derive(name));
  CHICANE_TRY(recorder);
  Status recorded;
  CHICANE_TRY(LocalWorld(world.shared_scene()).drive_again(world.record(), [&](const Frame& frame) {
    if (recorded) {
      recorded = recorder->record(frame);
    }
  }));
  CHICANE_TRY(recorded);
  return std::move(*recorder).finish();
}

}  // namespace chicane
