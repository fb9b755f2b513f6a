// Noise_NX_25519_ChaChaPoly_SHA256, from revision 34 of the Noise Protocol Framework, over
// libsodium's primitives. The names are the specification's.
//
//   -> e
//   <- e, ee, s, es
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "shared/base/bytes.hpp"

namespace chicane::noise {

/// Keys of both kinds, and hashes, all have this size.
using Key = std::array<std::uint8_t, 32>;

/// What encryption adds.
inline constexpr std::size_t tag_bytes = 16;

struct DhPair {
  explicit DhPair(const Key& secret);

  Key secret_key;
  Key public_key{};
};

/// One side's result of a handshake.
struct Session {
  Key sending_key{};
  Key receiving_key{};
  Key handshake_hash{};  // The same on both sides, and on no other connection.
};

/// Appends the ciphertext to `out`. A nonce must never be used twice with a key.
void encrypt(const Key& key, std::uint64_t nonce, ByteView associated, ByteView plaintext,
             Bytes& out);
std::optional<Bytes> decrypt(const Key& key, std::uint64_t nonce, ByteView associated,
                             ByteView ciphertext);

/// The first message. Its payload is not encrypted.
Bytes initiate(const DhPair& ephemeral, ByteView payload);

struct Response {
  Bytes message;
  Session session;
};

/// Reads the first message and writes the second. Nothing, if the first is not valid.
std::optional<Response> respond(ByteView prologue, ByteView first, const DhPair& own,
                                const DhPair& ephemeral, ByteView payload);

struct Completion {
  Key remote_static{};
  Bytes payload;
  Session session;
};

/// The initiator reads the second message. Nothing, if that is no answer to its `first`.
std::optional<Completion> complete(ByteView prologue, ByteView first, const DhPair& ephemeral,
                                   ByteView second);

}  // namespace chicane::noise
