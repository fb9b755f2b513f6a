// Either end of a connection after its handshake: it seals what goes out, and opens what comes in
// if that is genuine and has not come before.
#pragma once

#include <bitset>
#include <cstdint>
#include <optional>

#include "shared/crypto/noise.hpp"
#include "shared/net/udp/packet.hpp"

namespace chicane {

/// A packet that this many later ones have overtaken is taken for a replay.
inline constexpr std::size_t replay_window_packets = 1024;

struct Opened {
  Bytes plaintext;
  bool is_newest = false;  // No later packet has come before it.
};

class PacketCipher {
 public:
  /// Both directions count their packets from `first`.
  PacketCipher(ConnectionId connection, const noise::Session& session, std::uint64_t first = 0)
      : connection_(connection), session_(session), sent_(first), expected_(first) {}
  // A copy would use each nonce a second time.
  PacketCipher(const PacketCipher&) = delete;
  PacketCipher& operator=(const PacketCipher&) = delete;
  PacketCipher(PacketCipher&&) = default;
  PacketCipher& operator=(PacketCipher&&) = default;
  ~PacketCipher() = default;

  /// Returns a whole datagram.
  Bytes seal(ByteView plaintext) {
    const std::uint64_t nonce = sent_++;
    Bytes datagram =
        encode_packet({connection_, packet::Sealed{static_cast<std::uint32_t>(nonce)}});
    noise::encrypt(session_.sending_key, nonce, {}, plaintext, datagram);
    return datagram;
  }

  /// A packet that is refused changes nothing.
  std::optional<Opened> open(const packet::Sealed& sealed) {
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

 private:
  ConnectionId connection_;
  noise::Session session_;
  std::uint64_t sent_;
  std::uint64_t expected_;                   // One more than the highest nonce that was opened.
  std::bitset<replay_window_packets> seen_;  // Bit i is for nonce `expected_ - 1 - i`.
};

}  // namespace chicane
