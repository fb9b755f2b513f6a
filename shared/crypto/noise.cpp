#include "shared/crypto/noise.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>
#include <tuple>
#include <utility>

#include <sodium.h>

namespace chicane::noise {
namespace {

constexpr std::size_t key_bytes = sizeof(Key);
constexpr std::string_view protocol_name = "Noise_NX_25519_ChaChaPoly_SHA256";
static_assert(protocol_name.size() <= key_bytes, "a longer name would have to be hashed");

Key key_at_start_of(ByteView bytes) {
  Key key{};
  std::copy_n(bytes.begin(), key.size(), key.begin());
  return key;
}

/// 32 bits of zeros, and then the number.
std::array<std::uint8_t, 12> encode_nonce(std::uint64_t nonce) {
  std::array<std::uint8_t, 12> bytes{};
  std::copy_n(to_little_endian(nonce).begin(), sizeof nonce, bytes.begin() + 4);
  return bytes;
}

Key hmac(const Key& key, ByteView data) {
  Key digest{};
  crypto_auth_hmacsha256(digest.data(), data.data(), data.size(), key.data());
  return digest;
}

std::pair<Key, Key> hkdf(const Key& chaining_key, ByteView material) {
  const Key temporary = hmac(chaining_key, material);
  const Key first = hmac(temporary, Bytes{1});
  return {first, hmac(temporary, concatenate({first, Bytes{2}}))};
}

class SymmetricState {
 public:
  /// As both sides have it after the first message, which holds at least a key.
  SymmetricState(ByteView prologue, ByteView first) {
    std::copy(protocol_name.begin(), protocol_name.end(), hash_.begin());
    chaining_key_ = hash_;
    mix_hash(prologue);
    mix_hash(first.first(key_bytes));
    mix_hash(first.subspan(key_bytes));
  }

  void mix_hash(ByteView data) {
    const Bytes text = concatenate({hash_, data});
    crypto_hash_sha256(hash_.data(), text.data(), text.size());
  }

  /// MixKey(DH(own, remote)). False for a key of low order, whose result anybody could foresee.
  [[nodiscard]] bool mix_dh(const DhPair& own, const Key& remote) {
    Key shared{};
    if (crypto_scalarmult(shared.data(), own.secret_key.data(), remote.data()) != 0) {
      return false;
    }
    std::tie(chaining_key_, key_) = hkdf(chaining_key_, shared);
    nonce_ = 0;
    return true;
  }

  Bytes encrypt_and_hash(ByteView plaintext) {
    Bytes ciphertext;
    encrypt(key_, nonce_++, hash_, plaintext, ciphertext);
    mix_hash(ciphertext);
    return ciphertext;
  }

  std::optional<Bytes> decrypt_and_hash(ByteView ciphertext) {
    std::optional<Bytes> plaintext = decrypt(key_, nonce_++, hash_, ciphertext);
    mix_hash(ciphertext);
    return plaintext;
  }

  /// The initiator's session.
  Session split() const {
    const auto [first, second] = hkdf(chaining_key_, {});
    return {first, second, hash_};
  }

 private:
  Key hash_{};
  Key chaining_key_{};
  Key key_{};
  std::uint64_t nonce_ = 0;
};

}  // namespace

DhPair::DhPair(const Key& secret) : secret_key(secret) {
  if (sodium_init() < 0) {
    std::abort();  // Only on a system that has no source of randomness.
  }
  crypto_scalarmult_base(public_key.data(), secret_key.data());
}

void encrypt(const Key& key, std::uint64_t nonce, ByteView associated, ByteView plaintext,
             Bytes& out) {
  const std::size_t start = out.size();
  out.resize(start + plaintext.size() + tag_bytes);
  crypto_aead_chacha20poly1305_ietf_encrypt(&out[start], nullptr, plaintext.data(),
                                            plaintext.size(), associated.data(), associated.size(),
                                            nullptr, encode_nonce(nonce).data(), key.data());
}

std::optional<Bytes> decrypt(const Key& key, std::uint64_t nonce, ByteView associated,
                             ByteView ciphertext) {
  if (ciphertext.size() < tag_bytes) {
    return std::nullopt;
  }
  Bytes plaintext(ciphertext.size() - tag_bytes);
  const int verdict = crypto_aead_chacha20poly1305_ietf_decrypt(
      plaintext.data(), nullptr, nullptr, ciphertext.data(), ciphertext.size(), associated.data(),
      associated.size(), encode_nonce(nonce).data(), key.data());
  return verdict == 0 ? std::optional(std::move(plaintext)) : std::nullopt;
}

Bytes initiate(const DhPair& ephemeral, ByteView payload) {
  return concatenate({ephemeral.public_key, payload});
}

std::optional<Response> respond(ByteView prologue, ByteView first, const DhPair& own,
                                const DhPair& ephemeral, ByteView payload) {
  if (first.size() < key_bytes) {
    return std::nullopt;
  }
  const Key remote_ephemeral = key_at_start_of(first);
  SymmetricState state(prologue, first);
  state.mix_hash(ephemeral.public_key);
  if (!state.mix_dh(ephemeral, remote_ephemeral)) {
    return std::nullopt;
  }
  const Bytes keys = concatenate({ephemeral.public_key, state.encrypt_and_hash(own.public_key)});
  if (!state.mix_dh(own, remote_ephemeral)) {
    return std::nullopt;
  }
  Response response{.message = concatenate({keys, state.encrypt_and_hash(payload)})};
  response.session = state.split();
  std::swap(response.session.sending_key, response.session.receiving_key);
  return response;
}

std::optional<Completion> complete(ByteView prologue, ByteView first, const DhPair& ephemeral,
                                   ByteView second) {
  constexpr std::size_t static_bytes = key_bytes + tag_bytes;
  if (second.size() < key_bytes + static_bytes) {
    return std::nullopt;
  }
  const Key remote_ephemeral = key_at_start_of(second);
  SymmetricState state(prologue, first);
  state.mix_hash(remote_ephemeral);
  if (!state.mix_dh(ephemeral, remote_ephemeral)) {
    return std::nullopt;
  }
  const auto remote_static = state.decrypt_and_hash(second.subspan(key_bytes, static_bytes));
  if (!remote_static || !state.mix_dh(ephemeral, key_at_start_of(*remote_static))) {
    return std::nullopt;
  }
  auto payload = state.decrypt_and_hash(second.subspan(key_bytes + static_bytes));
  if (!payload) {
    return std::nullopt;
  }
  return Completion{key_at_start_of(*remote_static), *std::move(payload), state.split()};
}

}  // namespace chicane::noise
