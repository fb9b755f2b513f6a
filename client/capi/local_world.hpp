// A world with no server, in which a program drives the learners and built-in drivers the rest.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "client/capi/conduct_watch.hpp"
#include "client/capi/endurance_readings.hpp"
#include "client/capi/episode_record.hpp"
#include "client/capi/running_order.hpp"
#include "client/capi/sensor_queue.hpp"
#include "shared/race/marshal.hpp"

namespace chicane {

/// A copy is a snapshot. Each array has an element for each learner, in the scene's layout.
class LocalWorld {
 public:
  explicit LocalWorld(std::shared_ptr<const LocalScene> scene);

  /// The start may come from outside. An error leaves the world as it was.
  Status restart(EpisodeStart start);
  /// The snapshot passes `check_fit`.
  void restore(const LocalWorld& snapshot);
  /// Starts the record's episode, and drives all of it. `on_tick` sees each frame once it has been
  /// stepped.
  Status drive_again(const EpisodeRecord& record,
                     const std::function<void(const Frame&)>& on_tick = {});

  /// A step is `hold`, and then `advance` for each tick. The actions and ticks have been checked.
  void hold(const chicane_action* actions, std::uint32_t ticks);
  void advance();
  /// `advance` in two halves, between which the caller steps the world, as in a `Batch`.
  WorldFrame begin_tick();
  void end_tick();

  /// Between steps.
  void remove(std::uint32_t learner);

  /// Either may be null.
  void observe(chicane_observation* observations, chicane_progress* progress) const;
  /// `observe` in two halves, between which the caller flushes the queue.
  void begin_observing(chicane_observation* observations, SensorQueue& queue) const;
  void end_observing(chicane_observation* observations, chicane_progress* progress) const;
  void report(chicane_report* reports) const;
  /// In the world's coordinates. For a car that is out, it is where it left.
  Position place_of(std::uint32_t learner) const;

  Status check_fit(const LocalWorld& snapshot) const;
  /// Whether the record holds every step.
  Status check_recorded() const;

  const LocalScene& scene() const { return *scene_; }
  const std::shared_ptr<const LocalScene>& shared_scene() const { return scene_; }
  const World& world() const { return heat_.world(); }
  const Episode& episode() const { return episode_; }
  const EpisodeRecord& record() const { return record_; }
  /// Of the first frame that has an event.
  std::optional<Tick> first_event_tick() const { return first_event_tick_; }

 private:
  struct LastReadings {
    chicane_observation observation;
    chicane_progress progress;
    Position place_m;
    bool finished = false;
    std::uint32_t cause = 0;  // A CHICANE_OUT_ value.
  };

  struct Learner {
    ConductWatch conduct;
    std::shared_ptr<const LastReadings> last;  // Once it is out.
  };

  void hold_input(std::uint32_t learner, const HeldInput& held);
  void begin_step(std::uint32_t ticks);
  void prepare_frame();
  void call_marshal();
  void remove_dry_learners();
  void observe_endurance(std::uint32_t learner, chicane_observation& seen) const;
  Duties duties_of(std::uint32_t learner) const;
  /// Keeps what a learner sees now, for the rest of the episode.
  void take_out(std::uint32_t learner, std::uint32_t cause);
  bool has_finished(std::uint32_t learner) const;
  /// With no position.
  chicane_progress progress_in(std::uint32_t seat) const;
  void write_penalties(std::span<chicane_report> reports) const;
  void write_positions(std::span<chicane_progress> progress) const;

  std::shared_ptr<const LocalScene> scene_;
  Episode episode_;
  Heat heat_;
  Marshal marshal_;
  Frame frame_;
  std::uint32_t ticks_left_ = 0;   // Of this step.
  bool frame_changes_ = true;      // Otherwise it is the same for all the ticks of this step.
  std::vector<Event> due_events_;  // For the next frame.
  RunningOrder order_;
  std::vector<Learner> learners_;
  std::vector<Driver> opponents_;
  EpisodeRecord record_;
  std::uint64_t steps_ = 0;
  std::optional<Tick> first_event_tick_;
};

}  // namespace chicane
