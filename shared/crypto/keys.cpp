#include "shared/crypto/keys.hpp"

#include <algorithm>
#include <cstdlib>

#include <sodium.h>

#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {
namespace {

using ExpandedSecret = std::array<std::uint8_t, crypto_sign_SECRETKEYBYTES>;

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) {
    std::abort();  // Only on a system that has no source of randomness.
  }
}

Bytes with_purpose(std::string_view purpose, ByteView message) {
  return concatenate({bytes_of(purpose), Bytes{0}, message});
}

template <class Array>
std::optional<Array> parse_digits(std::string_view text) {
  Array bytes{};
  const bool parsed = text.size() == 2 * bytes.size() &&
                      sodium_hex2bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr,
                                     nullptr, nullptr) == 0;
  return parsed ? std::optional(bytes) : std::nullopt;
}

}  // namespace

KeyPair::KeyPair(const KeySeed& seed) : seed_(seed) {
  start_sodium();
  ExpandedSecret secret{};
  crypto_sign_seed_keypair(public_key_.data(), secret.data(), seed_.data());
  sodium_memzero(secret.data(), secret.size());
}

KeyPair::~KeyPair() {
  sodium_memzero(seed_.data(), seed_.size());
}

KeyPair KeyPair::generate() {
  start_sodium();
  KeySeed seed{};
  randombytes_buf(seed.data(), seed.size());
  return KeyPair(seed);
}

KeyPair KeyPair::derive(std::string_view name) const {
  return KeyPair(derive_from(seed_, "chicane bot key", bytes_of(name)));
}

Signature KeyPair::sign(std::string_view purpose, ByteView message) const {
  ExpandedSecret secret{};
  std::ranges::copy(public_key_, std::ranges::copy(seed_, secret.begin()).out);
  const Bytes text = with_purpose(purpose, message);
  Signature signature{};
  crypto_sign_detached(signature.data(), nullptr, text.data(), text.size(), secret.data());
  sodium_memzero(secret.data(), secret.size());
  return signature;
}

bool is_signed_by(const PublicKey& key, std::string_view purpose, ByteView message,
                  const Signature& signature) {
  start_sodium();
  const Bytes text = with_purpose(purpose, message);
  return crypto_sign_verify_detached(signature.data(), text.data(), text.size(), key.data()) == 0;
}

Result<PublicKey> parse_public_key(std::string_view text) {
  if (const auto key = parse_digits<PublicKey>(text)) {
    return *key;
  }
  return fail("'{}' is not a key; expected 64 hex digits", printable(text.substr(0, 80)));
}

std::optional<Signature> parse_signature(std::string_view text) {
  return parse_digits<Signature>(text);
}

Result<KeyPair> parse_secret_key(std::string_view text) {
  if (const auto seed = parse_digits<KeySeed>(text)) {
    return KeyPair(*seed);
  }
  return fail("not a secret key; expected 64 hex digits");
}

}  // namespace chicane
