// One remote driver's inputs, between their arrival and the frames that hold them.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>

#include "shared/net/messages.hpp"

namespace chicane {

/// A car whose driver has sent nothing new for half a second is braked.
inline constexpr Tick silence_ticks = ticks_per_second / 2;

class InputQueue {
 public:
  /// `open_tick` is that of the next frame to be sealed. True if an input was new. Stamps must
  /// rise and may not pass `max_lead_ticks`, which bounds the queue.
  bool offer(std::span<const StampedInput> inputs, Tick open_tick);

  /// The input for this frame: the newest that is due, or else the last one again.
  Input take(Tick tick);

  /// Whether the driver has said what it does in this frame.
  bool has_answered(Tick tick) const { return tick < answered_until_; }

  /// For the inputs since the last receipt.
  InputReceipt take_receipt();

  /// For a heat that is resumed at this tick: as if the driver had just given this input.
  void hold(const Input& input, Tick tick) {
    held_ = input;
    brake_from_ = tick + silence_ticks;
  }

  /// For a new connection, whose stamps and counts begin afresh. The car goes on as it was.
  void restart();

 private:
  std::deque<StampedInput> waiting_;
  Input held_;
  Tick received_before_ = 0;
  Tick answered_until_ = 0;
  Tick brake_from_ = silence_ticks;
  std::optional<std::int16_t> margin_ticks_;
  std::uint32_t late_inputs_ = 0;
};

}  // namespace chicane
