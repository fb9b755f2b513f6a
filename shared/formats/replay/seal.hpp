// What makes records a file that can be trusted: its digest and its signatures.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "shared/crypto/keys.hpp"
#include "shared/formats/replay/compression.hpp"
#include "shared/formats/replay/ghost_recorder.hpp"
#include "shared/formats/replay/replay.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libsodium names it.
struct crypto_generichash_blake2b_state;

namespace chicane {

/// BLAKE2b-256 of every byte before the trailer. It is also the id of a ghost or a replay.
using Digest = std::array<std::uint8_t, 32>;

/// Whoever ran the simulation signs the file: the driver offline, and otherwise the server, which
/// thereby says that each driver proved its key when it joined.
struct Signer {
  KeyPair key;
  /// Set only by a server that received the inputs in real time.
  bool live = false;
};

/// Turns records into the bytes of a file, a piece at a time.
class Sealer {
 public:
  /// Starts with the preamble alone, which names these versions.
  explicit Sealer(const ReplayVersions& versions);
  /// Adds the header and the content too. `header` need only say what kind of file this is.
  Sealer(ReplayHeader header, const Scene& scene, const Signer& signer);
  /// Goes on with a file, of which the first `length` bytes stay.
  static Result<Sealer> after(const ReplaySource& source, std::uint64_t length);
  Sealer(Sealer&& other) noexcept;
  Sealer& operator=(Sealer&& other) noexcept;
  ~Sealer();

  /// Compresses the record if that makes it smaller.
  void add(RecordKind kind, ByteView plain);
  /// Adds the trailer. `signer` is the key that the header names.
  void finish(const KeyPair& signer);

  /// The bytes that have been made since the last call.
  Bytes take() { return std::exchange(pending_, {}); }

 private:
  Sealer();

  std::unique_ptr<crypto_generichash_blake2b_state> digest_;
  Bytes pending_;
};

/// The bytes of a `.ghost` file.
Bytes seal_ghost(const Ghost& ghost, const Signer& signer);

struct Seal {
  Digest digest{};
  /// The ghost's driver signed it: as its signer, or by a countersignature.
  bool signed_by_driver = false;
};

/// Checks that the file is complete, matches its digest, and bears the signature of the key that
/// its header names. Whether that key deserves trust is another matter.
Result<Seal> check_seal(const Replay& replay);

/// A ghost that a server signed, with its driver's signature added. Its digest stays the same.
Result<Bytes> countersign(const Replay& ghost, const KeyPair& driver);

}  // namespace chicane
