// What a room tells the broadcast of a session. It is cheap, and waits for nothing, so every
// session has one whether or not anybody follows it.
#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "server/archive/replay_stream.hpp"
#include "server/base/published.hpp"
#include "server/room/interrupted_session.hpp"
#include "shared/formats/replay/driver_ledger.hpp"
#include "shared/formats/replay/keyframe.hpp"

namespace chicane {

/// The latest few, by tick.
using RecentKeyframes = std::map<Tick, std::shared_ptr<const Keyframe>>;

/// The room's thread writes it, and any thread reads it.
struct LiveSession {
  std::string id;
  std::shared_ptr<const ReplayProgress> replay;
  /// The room has had a password during the session.
  std::atomic<bool> locked = false;
  /// The room will step it no more.
  std::atomic<bool> is_over = false;
  /// It is never behind the replay.
  std::atomic<Tick> tick = 0;
  Published<RecentKeyframes> keyframes;

  bool is_private() const { return locked || replay->locked; }
};

/// It belongs to the room's thread.
class SessionFeed {
 public:
  SessionFeed(std::string id, std::shared_ptr<const ReplayProgress> replay, bool locked);
  ~SessionFeed() { session_->is_over = true; }
  SessionFeed(const SessionFeed&) = delete;
  SessionFeed& operator=(const SessionFeed&) = delete;

  /// Before anything else, for a session that an earlier server began.
  void resume(const InterruptedSession& interrupted);
  void lock() { session_->locked = true; }
  void introduce(const Identity& driver) { entrants_.push_back(driver); }
  /// Call after every step, before the replay is given the frame.
  void observe(const Heat& heat, const Frame& frame);

  std::shared_ptr<const LiveSession> session() const { return session_; }

 private:
  std::shared_ptr<LiveSession> session_ = std::make_shared<LiveSession>();
  std::vector<Identity> entrants_;
  DriverLedger ledger_;
  Tick next_keyframe_ = seek_point_ticks;
};

}  // namespace chicane
