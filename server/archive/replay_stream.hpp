// A replay on its way to the disk. What the disk does not take is kept, and offered again, so a
// disk that is full for a while costs nothing.
#pragma once

#include <filesystem>
#include <span>

#include "shared/base/files.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/formats/replay/session_recorder.hpp"

namespace chicane {

class ReplayStream {
 public:
  ReplayStream(std::filesystem::path file, const Scene& scene, RaceSettings race,
               const Signer& signer)
      : path_(std::move(file)), key_(signer.key), sealer_({.race = race}, scene, signer) {}

  void add(std::span<const CutRecord> records);
  /// Signs it. Nothing can be added afterwards.
  void finish() { sealer_.finish(key_); }

  /// Hands the bytes to the system, so that they outlive a crash of this process.
  Status write();
  std::size_t unwritten_bytes() const { return unwritten_.size(); }

 private:
  std::filesystem::path path_;
  KeyPair key_;
  Sealer sealer_;
  FileHandle file_;
  Bytes unwritten_;
};

}  // namespace chicane
