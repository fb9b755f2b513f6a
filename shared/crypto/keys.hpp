// Ed25519 keys, over libsodium. A driver is a key, and so is a server.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"
#include "shared/crypto/identity.hpp"

namespace chicane {

/// The whole secret of a key: RFC 8032's private key.
using KeySeed = std::array<std::uint8_t, 32>;

class KeyPair {
 public:
  explicit KeyPair(const KeySeed& seed);
  KeyPair(const KeyPair&) = default;
  KeyPair& operator=(const KeyPair&) = default;
  ~KeyPair();

  /// From the system's source of randomness.
  static KeyPair generate();

  /// The key of this key's bot of that name: always the same, and it tells nothing of this one.
  KeyPair derive(std::string_view name) const;

  const PublicKey& public_key() const { return public_key_; }
  const KeySeed& seed() const { return seed_; }

  /// Signs `purpose`, a zero byte and `message`. Each use of a key has a purpose of its own, so
  /// that an answer to a server's challenge can never pass for the signature of a ghost.
  Signature sign(std::string_view purpose, ByteView message) const;

 private:
  KeySeed seed_{};
  PublicKey public_key_{};
};

bool is_signed_by(const PublicKey& key, std::string_view purpose, ByteView message,
                  const Signature& signature);

/// From 64 hex digits, as `format_hex` writes them.
Result<PublicKey> parse_public_key(std::string_view text);

/// From 128 hex digits.
std::optional<Signature> parse_signature(std::string_view text);

/// From 64 hex digits. The error does not repeat the text.
Result<KeyPair> parse_secret_key(std::string_view text);

}  // namespace chicane
