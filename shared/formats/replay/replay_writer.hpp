// Writes the replay of a session to a file, as the session goes.
#pragma once

#include <cstdint>
#include <filesystem>

#include "shared/base/files.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/formats/replay/session_recorder.hpp"

namespace chicane {

/// Streams a race to a `.replay` file, a second at a time, in constant memory. A file that is never
/// finished plays up to its last whole second, but does not verify.
class ReplayWriter {
 public:
  /// For a world at tick 0, with every seat empty. It replaces the file.
  static Result<ReplayWriter> create(const std::filesystem::path& path, const Scene& scene,
                                     RaceSettings race, const Signer& signer);

  /// Names the driver of the next join event. Call it once for each, in their order, before
  /// recording the frame that holds it.
  void introduce(const Identity& driver);

  /// Call after every step, with its frame and the chained hash. After an error nothing more is
  /// written, and every call returns that error.
  Status record(const World& world, const Frame& frame, std::uint64_t hash);

  /// Writes the last frames and the trailer. The race need not be over.
  Status finish();

 private:
  ReplayWriter(std::filesystem::path path, const Scene& scene, RaceSettings race,
               const Signer& signer);

  void heed(const Status& recorded);
  Status append_records();
  void flush();

  std::filesystem::path path_;
  KeyPair key_;
  FileHandle file_;
  Sealer sealer_;
  SessionRecorder recorder_;
  Status status_;
};

}  // namespace chicane
