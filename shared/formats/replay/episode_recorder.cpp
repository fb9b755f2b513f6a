#include "shared/formats/replay/episode_recorder.hpp"

#include <utility>

#include "shared/base/assert.hpp"

namespace chicane {

EpisodeRecorder::EpisodeRecorder(Heat heat, const Episode& episode, const KeyPair& signer)
    : heat_(std::move(heat)),
      key_(signer),
      sealer_({.episode = episode}, heat_.world().scene, {signer}) {}

Result<EpisodeRecorder> EpisodeRecorder::start(const Venue& venue, const Episode& episode,
                                               std::span<const Identity> drivers,
                                               const KeyPair& signer) {
  CHICANE_ASSERT(drivers.size() == episode.cars.size());
  Result<Heat> heat = Heat::start_episode(venue, episode, Hashing::chained);
  CHICANE_TRY(heat);
  EpisodeRecorder recorder(*std::move(heat), episode, signer);
  for (const Identity& driver : drivers) {
    CHICANE_TRY(recorder.recorder_.introduce(driver));
  }
  return recorder;
}

Status EpisodeRecorder::record(const Frame& frame) {
  if (heat_.tick() == max_duration_ticks) {
    return fail("the episode is too long for a replay; expected at most {} s",
                max_duration_ticks / ticks_per_second);
  }
  CHICANE_TRY(check_episode_frame(heat_.world().scene, frame));
  heat_.advance(frame);
  CHICANE_TRY(recorder_.record(heat_.world(), frame, heat_.hash()));
  seal_records();
  return {};
}

Bytes EpisodeRecorder::finish() && {
  recorder_.finish();
  seal_records();
  sealer_.finish(key_);
  return sealer_.take();
}

void EpisodeRecorder::seal_records() {
  for (const CutRecord& record : recorder_.take()) {
    sealer_.add(record.kind, record.plain);
  }
}

}  // namespace chicane
