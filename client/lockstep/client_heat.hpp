// A client's side of one heat, as a driver or a spectator: the confirmed world, which only the
// server advances, the predicted one, and the inputs that are on their way.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "client/lockstep/desync.hpp"
#include "client/lockstep/prediction.hpp"
#include "client/lockstep/timeline.hpp"
#include "shared/net/messages.hpp"

namespace chicane {

class ClientHeat {
 public:
  ClientHeat(const message::Start& start, Heat heat, Instant now);

  const message::Start& start() const { return start_; }
  bool is_live() const { return start_.pace == Pace::realtime; }
  const Heat& confirmed() const { return confirmed_; }
  std::uint64_t inputs() const { return inputs_; }
  std::uint32_t late_inputs() const { return late_inputs_; }
  const Corrections& corrections() const { return prediction_.corrections(); }
  double lead_ticks() const { return timeline_.lead_ticks(); }

  /// Steps the frames and checks the hash. An error means that they are not frames of this world.
  Status confirm(const message::Frames& frames, Instant now);
  /// Replaces the confirmed world.
  Status restore(const message::Snapshot& snapshot, Instant now);
  /// Ends the desync, if there is one. Call it for each Snapshot, and at the end of the heat.
  std::optional<Desync> close_desync(ByteView evidence);

  /// No frame will come before `resumes_at`, which is `never` until the countdown begins.
  void pause(Instant resumes_at);
  /// From `pause` until the frames go on.
  std::optional<Instant> paused_until() const { return timeline_.paused_until(); }
  /// Whether a pause keeps the present still. That ends just before the countdown does.
  bool is_held(Instant now) const { return timeline_.is_held(now); }

  /// The world to drive by and to draw: in real time the predicted one, and at stepped pace the
  /// confirmed one. Only this rolls back, and only if the server has said something new.
  const World& present(Instant now);
  /// Where to draw a car. If an input is wanted, `drive` first.
  Pose pose(std::uint32_t seat, Instant now);
  /// In real time, the tick that `pose` shows, with its fraction.
  double drawn_tick(Instant now) const { return timeline_.present(now) - 1; }

  /// In real time, 60 times a second unless it is held. At stepped pace, whenever the last answer
  /// has run out before the race has; the server awaits that one answer in a pause too.
  bool wants_input(Instant now) const;
  /// Only while `wants_input`. At stepped pace the input answers for `ticks`, up to
  /// `max_lead_ticks`; in real time it holds until the next.
  void drive(const Input& input, std::uint16_t ticks, Instant now);

  /// The inputs that have not been acknowledged, if one is new or it is time to repeat them.
  std::optional<message::Inputs> take_inputs(Instant now);
  std::optional<message::Resync> take_resync() { return std::exchange(resync_, {}); }
  Instant next_wake(Instant now) const;

 private:
  struct Pending {
    StampedInput stamped;
    Timeline::Departure departure;
  };

  Tick stamp_at(Instant now) const;
  void acknowledge(const InputReceipt& receipt);

  message::Start start_;
  Heat confirmed_;
  std::vector<Frame> frames_;
  std::vector<Input> confirmed_inputs_;  // Of the last frame.
  DesyncDetector desync_detector_;
  std::optional<message::Resync> resync_;

  Timeline timeline_;
  Prediction prediction_;

  std::deque<Pending> pending_;  // Those of at most `max_prediction_ticks`.
  Tick next_stamp_ = 0;
  Tick reported_tick_ = 0;
  Instant send_at_;
  std::uint64_t inputs_ = 0;
  std::uint32_t late_inputs_ = 0;
};

}  // namespace chicane
