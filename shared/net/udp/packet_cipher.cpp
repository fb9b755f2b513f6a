#include "shared/net/udp/packet_cipher.hpp"

#include <utility>

namespace chicane {

Bytes PacketCipher::seal(ByteView plaintext) {
  const std::uint64_t nonce = sent_++;
  const Bytes ciphertext = noise::encrypt(session_.sending_key, nonce, {}, plaintext);
  return encode_packet(
      {connection_, packet::Sealed{static_cast<std::uint32_t>(nonce), ciphertext}});
}

std::optional<Opened> PacketCipher::open(const packet::Sealed& sealed) {
  // Of the nonces with these low bits, it is the nearest to the one expected.
  const std::int64_t ahead =
      static_cast<std::int32_t>(sealed.counter - static_cast<std::uint32_t>(expected_));
  const bool is_newest = ahead >= 0;
  const auto age = static_cast<std::size_t>(is_newest ? 0 : -ahead - 1);
  if (!is_newest && (age >= seen_.size() || seen_[age])) {
    return std::nullopt;
  }
  const std::uint64_t nonce = expected_ + static_cast<std::uint64_t>(ahead);
  auto plaintext = noise::decrypt(session_.receiving_key, nonce, {}, sealed.ciphertext);
  if (!plaintext) {
    return std::nullopt;
  }
  if (is_newest) {
    seen_ <<= static_cast<std::size_t>(ahead) + 1;
    expected_ = nonce + 1;
  }
  seen_.set(age);
  return Opened{*std::move(plaintext), is_newest};
}

}  // namespace chicane
