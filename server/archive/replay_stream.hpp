// A replay on its way to the disk. What the disk does not take is kept, and offered again, so a
// disk that is full for a while costs nothing.
#pragma once

#include <atomic>
#include <filesystem>
#include <span>

#include "shared/base/files.hpp"
#include "shared/formats/replay/seal.hpp"
#include "shared/formats/replay/session_recorder.hpp"

namespace chicane {

/// How far a replay has come, for any thread that reads its file meanwhile.
struct ReplayProgress {
  /// Only members may read it. This is set before any bytes count.
  std::atomic<bool> locked = false;
  /// What the system has been given for good, and so without a preview. It may end in mid-record.
  std::atomic<std::uint64_t> bytes = 0;
};

class ReplayStream {
 public:
  ReplayStream(std::filesystem::path file, const Scene& scene, RaceSettings race,
               const Signer& signer)
      : ReplayStream(std::move(file), signer.key, Sealer({.race = race}, scene, signer)) {}
  /// Goes on with a file after its first `length` bytes. The rest stays until more is written.
  static Result<ReplayStream> reopen(const std::filesystem::path& file, const ReplaySource& source,
                                     std::uint64_t length, const KeyPair& key);

  void add(std::span<const CutRecord> records);
  /// Signs it. Nothing can be added afterwards.
  void finish() { sealer_.finish(key_); }

  /// Hands the bytes to the system, so that they outlive a crash of this process.
  Status write();
  /// Ends the file with a chunk that is not full, until more is written.
  Status write_preview(ByteView chunk);
  std::uint64_t written_bytes() const { return length_; }
  std::size_t unwritten_bytes() const { return unwritten_.size(); }

 private:
  ReplayStream(std::filesystem::path file, const KeyPair& key, Sealer sealer)
      : path_(std::move(file)), key_(key), sealer_(std::move(sealer)) {}

  Status cut_off_preview();

  std::filesystem::path path_;
  KeyPair key_;
  Sealer sealer_;
  FileHandle file_;
  std::uint64_t length_ = 0;  // Of what is in the file for good.
  bool has_preview_ = false;
  Bytes unwritten_;
};

}  // namespace chicane
