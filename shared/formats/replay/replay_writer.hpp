// Writes the replay of a session to a file, as the session goes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

#include "shared/formats/replay/seal.hpp"
#include "shared/formats/replay/session_recorder.hpp"
#include "shared/race/race.hpp"

namespace chicane {

/// Streams a race to a `.replay` file, a second at a time, in constant memory. A file that is never
/// finished plays up to its last whole second, but does not verify.
class ReplayWriter {
 public:
  /// For a world at tick 0, with every seat empty. It replaces the file.
  static Result<ReplayWriter> create(const std::filesystem::path& path, const Scene& scene,
                                     RaceSettings race, const Signer& signer);
  ReplayWriter(ReplayWriter&& other) noexcept;
  ReplayWriter& operator=(ReplayWriter&& other) noexcept;
  ~ReplayWriter();

  /// Names the driver of the next join event. Call it once for each, in their order, before
  /// recording the frame that holds it.
  void introduce(const Identity& driver);

  /// Call after every step, with its frame and `state_hash(world.state, last_hash)`, starting
  /// from 0. After an error nothing more is written, and every call returns that error.
  Status record(const World& world, const Frame& frame, std::uint64_t hash);

  /// Writes the last frames and the trailer. The race need not be over.
  Status finish();

 private:
  struct Stream;
  explicit ReplayWriter(std::unique_ptr<Stream> stream);
  Status append(std::span<const CutRecord> records);

  std::unique_ptr<Stream> stream_;
};

}  // namespace chicane
