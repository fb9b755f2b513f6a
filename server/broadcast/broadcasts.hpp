// The broadcasts of a server's rooms. Any thread may call it. Its disk work is on a thread of its
// own, and is done only when somebody asks, so a session that nobody follows is never flushed.
#pragma once

#include <chrono>
#include <functional>
#include <map>

#include "server/archive/session_index.hpp"
#include "server/base/worker.hpp"
#include "server/broadcast/session_broadcast.hpp"
#include "server/log/rate_limited_log.hpp"

namespace chicane {

/// After the end of a session.
struct BroadcastPeriods {
  /// For this long the index of the next session lists its last pieces too.
  std::chrono::seconds listed{20};
  /// For this long its pieces can be fetched.
  std::chrono::seconds kept{120};
};

class Broadcasts {
 public:
  explicit Broadcasts(ArchivePaths paths, BroadcastPeriods periods = {})
      : paths_(std::move(paths)), periods_(periods) {}

  /// It becomes the room's latest.
  void add(std::string room, std::shared_ptr<const LiveSession> session);

  // These answer on the broadcasts' thread, with pointers that are good until the answer returns,
  // and null for what there is not. They return false, and never answer, if too many wait already.
  using IndexAnswer =
      std::function<void(const SessionBroadcast* latest, const SessionBroadcast* previous)>;
  using PieceAnswer = std::function<void(const LiveSession* session, const Piece* piece)>;
  bool find_latest(std::string room, IndexAnswer answer);
  bool find_piece(std::string room, std::string session_id, std::string name, PieceAnswer answer);

  /// For a server that stops, once its rooms have closed. If somebody has just been following, it
  /// waits for as long as they need to fetch the last pieces.
  void await_followers() const;

 private:
  struct Kept {
    SessionBroadcast broadcast;
    std::optional<Instant> over_since;
  };

  void catch_up(SessionBroadcast& broadcast);
  void forget_old_sessions();

  ArchivePaths paths_;
  BroadcastPeriods periods_;
  std::map<std::string, std::deque<Kept>> rooms_;  // The latest session last.
  std::atomic<Instant> followed_at_ = Instant::min();
  RateLimitedLog log_;
  Worker::Allowance starts_{1024};
  Worker::Allowance questions_{4096};
  Worker worker_{[this] { forget_old_sessions(); }};
};

}  // namespace chicane
