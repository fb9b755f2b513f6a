// What the drivers and spectators of one heat are sent: its frames, or a snapshot when frames will
// not do.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "server/lockstep/outbox.hpp"
#include "server/lockstep/state_history.hpp"

namespace chicane {

/// A client that has confirmed nothing of this many ticks is sent no more frames. When it has
/// caught up with those that it has, it goes on from a snapshot.
inline constexpr Tick max_lag_ticks = Tick{3} * ticks_per_second;

class FrameBroadcaster {
 public:
  using Receipts = std::function<InputReceipt(std::uint32_t seat)>;

  /// `inputs` are those of the heat's last frame, or idle ones at tick 0.
  FrameBroadcaster(std::vector<Input> inputs, Outbox& outbox)
      : outbox_(&outbox), sent_inputs_(std::move(inputs)) {}

  /// Sends the Start. If the heat is under way, the peer then wants a snapshot.
  void add(PeerId peer, const message::Start& start);
  void remove(PeerId peer) { followers_.erase(peer); }
  /// Removes the peer, and sends it End.
  void release(PeerId peer);
  bool has(PeerId peer) const { return followers_.contains(peer); }

  // The peer of these four has been added.
  void hear(PeerId peer, Tick confirmed);
  void hear(PeerId peer, const message::Resync& resync);
  bool wants_snapshot(PeerId peer) const;
  /// It is sent between two Frames: now, or with the next `flush`.
  void grant_snapshot(PeerId peer, const Heat& heat);

  /// Takes a frame that is about to be stepped.
  void record(const Heat& heat, const Frame& frame);
  bool is_full() const { return unsent_.size() == frames_per_message; }
  /// Sends the frames that the heat has stepped since the last call.
  void flush(const Heat& heat, const Receipts& receipts);
  /// After a `flush`. Leaves everyone on the heat's last tick, and sends End.
  void finish(const Heat& heat);

 private:
  struct Follower {
    std::optional<std::uint32_t> seat;
    bool gets_frames = true;
    Tick sent = 0;
    Tick confirmed = 0;
    std::optional<message::Resync> resync;
    bool granted = false;
  };

  message::Snapshot snapshot_of(const Heat& heat) const;
  void send_snapshot(PeerId peer, Follower& follower, const Heat& heat);

  Outbox* outbox_;
  std::map<PeerId, Follower> followers_;
  StateHistory history_;
  std::vector<Frame> unsent_;       // Up to `frames_per_message`.
  std::vector<Input> sent_inputs_;  // Of the last frame that was sent.
};

}  // namespace chicane
