// Makes the replay of an episode. It simulates the frames itself, so that training need neither
// hash nor record until somebody asks for a file.
#pragma once

#include <span>

#include "shared/formats/replay/seal.hpp"
#include "shared/formats/replay/session_recorder.hpp"

namespace chicane {

class EpisodeRecorder {
 public:
  /// There is a driver for each car. The episode may come from outside.
  static Result<EpisodeRecorder> start(const Venue& venue, const Episode& episode,
                                       std::span<const Identity> drivers, const KeyPair& signer);

  const Heat& heat() const { return heat_; }

  /// Steps the heat. An error leaves the recording as it was.
  Status record(const Frame& frame);

  /// The bytes of a `.replay` file. It need have no lap, and no frame.
  Bytes finish() &&;

 private:
  EpisodeRecorder(Heat heat, const Episode& episode, const KeyPair& signer);

  void seal_records();

  Heat heat_;
  KeyPair key_;
  Sealer sealer_;
  SessionRecorder recorder_;
};

}  // namespace chicane
