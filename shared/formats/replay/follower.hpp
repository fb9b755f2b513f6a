// Plays a session from the pieces of its broadcast, and checks every hash and seek point in them.
// It keeps only the pieces that it has yet to play. All its bytes come from outside.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "shared/formats/replay/driver_ledger.hpp"
#include "shared/formats/replay/keyframe.hpp"
#include "shared/formats/replay/replay.hpp"

namespace chicane {

/// After an error it is of no more use.
class Follower {
 public:
  /// `head` is the replay up to the end of its content. Without a keyframe it starts at tick 0.
  static Result<Follower> start(Bytes head, std::optional<Keyframe> keyframe = {});

  /// Takes the piece that starts at `received()`.
  Status add(Bytes piece);
  /// How many frames the session has had, by the end of the last piece.
  Tick received() const { return received_; }
  /// Whether the replay's trailer has come.
  bool has_all() const { return has_all_; }

  /// Plays one frame, of those that have been received.
  Status step();

  const Heat& heat() const { return heat_; }
  /// The driver of each entry.
  const std::vector<Identity>& entrants() const { return entrants_; }
  std::span<const EntryOwner> owners() const { return ledger_.owners(); }

 private:
  struct WaitingChunk {
    /// Of the tick at which the chunk starts.
    std::optional<SeekPoint> seek_point;
    Chunk chunk;
  };

  explicit Follower(Heat heat) : heat_(std::move(heat)) {}

  Status take_up(Keyframe keyframe);
  Status add_record(RecordKind kind, const Bytes& payload);
  Status add_chunk(const Bytes& payload);
  Status check_seek_point(const SeekPoint& point) const;

  Heat heat_;
  DriverLedger ledger_;
  std::vector<Identity> entrants_;
  std::optional<SeekPoint> next_seek_point_;
  std::deque<WaitingChunk> waiting_;
  Tick received_ = 0;
  bool has_all_ = false;
};

}  // namespace chicane
