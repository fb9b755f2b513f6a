// The published pieces of one session. It reads them from the replay's file, after it has flushed
// that, and only when it is asked to catch up. It belongs to one thread, which may wait for a disk.
#pragma once

#include <deque>
#include <filesystem>

#include "server/broadcast/piece_cutter.hpp"
#include "server/broadcast/session_feed.hpp"
#include "shared/net/transport.hpp"

namespace chicane {

struct Piece {
  /// It ends in a digest of the bytes, so whatever becomes of a disk, no other bytes will have it.
  std::string name;
  Tick first_tick = 0;
  SharedBytes bytes;
};

class SessionBroadcast {
 public:
  /// A piece is a second, so a follower that has been away for two minutes can still go on.
  static constexpr std::size_t kept_chunks = 120;
  /// They reach back to the keyframe that `keyframe` picks.
  static constexpr std::size_t listed_chunks = 16;

  SessionBroadcast(std::shared_ptr<const LiveSession> session, std::filesystem::path replay)
      : session_(std::move(session)), path_(std::move(replay)) {}

  /// Publishes what the archive has written since the last call.
  Status catch_up();

  const LiveSession& session() const { return *session_; }
  /// Whether the piece with the trailer is published.
  bool is_whole() const { return is_whole_; }

  /// Null until it is published.
  const Piece* head() const { return head_ ? &*head_ : nullptr; }
  std::vector<Piece> latest_chunks() const;
  /// Where a newcomer should start. Null if that is tick 0, or if there is nowhere yet.
  const Piece* keyframe() const;
  /// Null if no piece that is kept has this name.
  const Piece* find(std::string_view name) const;

 private:
  Status open();
  Status flush();
  Status publish(const ReplaySource& source, const PieceExtent& extent);
  void publish_keyframes();

  std::shared_ptr<const LiveSession> session_;
  std::filesystem::path path_;
  /// It stays open, so the pieces outlast a limit that deletes the replay.
  std::shared_ptr<std::FILE> file_;
  Status flushed_;
  std::uint64_t published_bytes_ = 0;
  Tick published_ticks_ = 0;
  bool is_whole_ = false;
  PieceCutter cutter_;
  std::deque<PieceExtent> unread_;
  std::optional<Piece> head_;
  std::deque<Piece> chunks_;
  std::vector<Piece> keyframes_;
};

}  // namespace chicane
