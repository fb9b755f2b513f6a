#include "shared/net/udp/packet.hpp"

#include <algorithm>

#include "shared/crypto/noise.hpp"

namespace chicane {
namespace {

// The first byte of a packet, and of its content, is its place in the variant, counted from 1.
constexpr std::size_t first_kind = 1;

/// Keeps the server from answering other protocols' datagrams. "CHIC" on the wire.
constexpr std::uint32_t hello_magic = 0x43494843;

constexpr std::size_t sealing_bytes = 1 + 8 + 4 + noise::tag_bytes;
constexpr std::size_t shortest_data_bytes = 1 + 4 + 1 + 1 + 4;
static_assert(sealing_bytes + shortest_data_bytes + window_fragments / 8 + max_payload_bytes <=
              max_datagram_bytes);
static_assert(1 + sizeof(PathToken) <= shortest_data_bytes, "a Probe must not amplify");

constexpr std::size_t usual_packet_bytes = 256;

/// Past the end it gives zeros, and remembers.
class Reader {
 public:
  explicit Reader(ByteView bytes) : rest_(bytes) {}

  void read(std::span<std::uint8_t> into) {
    overran_ = overran_ || rest_.size() < into.size();
    if (!overran_) {
      std::copy_n(rest_.begin(), into.size(), into.begin());
      rest_ = rest_.subspan(into.size());
    }
  }

  template <Number T>
  T read() {
    std::array<std::uint8_t, sizeof(T)> bytes{};
    read(bytes);
    return from_little_endian<T>(bytes);
  }

  ByteView rest() const { return rest_; }
  bool overran() const { return overran_; }

 private:
  ByteView rest_;
  bool overran_ = false;
};

void append(Bytes& out, ByteView bytes) {
  out.insert(out.end(), bytes.begin(), bytes.end());
}

void write(Bytes& out, const packet::Hello& hello) {
  append_little_endian(out, hello_magic);
  append_little_endian(out, hello.version);
  append(out, hello.cookie);
  append(out, hello.handshake);
}

bool read(Reader& in, packet::Hello& hello) {
  const auto magic = in.read<std::uint32_t>();
  hello.version = in.read<std::uint16_t>();
  // Another version may go on in another way, and must still be told that it is the wrong one.
  if (hello.version == protocol_version) {
    in.read(hello.cookie);
    in.read(hello.handshake);
  }
  return magic == hello_magic;
}

void write(Bytes& out, const packet::Refuse& refusal) {
  append_little_endian(out, refusal.version);
  append_little_endian(out, refusal.reason);
}

bool read(Reader& in, packet::Refuse& refusal) {
  refusal.version = in.read<std::uint16_t>();
  refusal.reason = std::min(in.read<Refusal>(), Refusal::other);
  return true;
}

void write(Bytes& out, const packet::Retry& retry) {
  append(out, retry.cookie);
}

bool read(Reader& in, packet::Retry& retry) {
  in.read(retry.cookie);
  return true;
}

void write(Bytes& out, const packet::Accept& accept) {
  append(out, accept.handshake);
}

bool read(Reader& in, packet::Accept& accept) {
  accept.handshake = in.rest();
  return true;
}

void write(Bytes& out, const packet::Sealed& sealed) {
  append_little_endian(out, sealed.counter);
  append(out, sealed.ciphertext);
}

bool read(Reader& in, packet::Sealed& sealed) {
  sealed.counter = in.read<std::uint32_t>();
  sealed.ciphertext = in.rest();
  return true;
}

void write(Bytes& out, const packet::Data& data) {
  ByteView held = data.acknowledgement.held;
  while (!held.empty() && held.back() == 0) {
    held = held.first(held.size() - 1);
  }
  append_little_endian(out, data.acknowledgement.next);
  append_little_endian(out, static_cast<std::uint8_t>(held.size()));
  append(out, held);
  append_little_endian(out, data.cargo);
  append_little_endian(out, data.sequence);
  append(out, data.payload);
}

bool read(Reader& in, packet::Data& data) {
  data.acknowledgement.next = in.read<Sequence>();
  const auto held_bytes = in.read<std::uint8_t>();
  if (held_bytes > data.acknowledgement.held.size()) {
    return false;
  }
  in.read(std::span(data.acknowledgement.held).first(held_bytes));
  data.cargo = in.read<Cargo>();
  data.sequence = in.read<Sequence>();
  data.payload = in.rest();
  return data.cargo <= Cargo::last_fragment && data.payload.size() <= max_payload_bytes &&
         data.payload.empty() == (data.cargo == Cargo::none);
}

void write(Bytes& out, const packet::Probe& probe) {
  append(out, probe.token);
}

bool read(Reader& in, packet::Probe& probe) {
  in.read(probe.token);
  return true;
}

void write(Bytes& out, const packet::Echo& echo) {
  append(out, echo.token);
}

bool read(Reader& in, packet::Echo& echo) {
  in.read(echo.token);
  return true;
}

void write(Bytes& /*out*/, const packet::Leave& /*leave*/) {}

bool read(Reader& /*in*/, packet::Leave& /*leave*/) {
  return true;
}

template <class Variant>
Bytes encode(const Variant& variant, ByteView header) {
  Bytes out;
  out.reserve(usual_packet_bytes);
  out.push_back(static_cast<std::uint8_t>(variant.index() + first_kind));
  append(out, header);
  std::visit([&](const auto& body) { write(out, body); }, variant);
  return out;
}

template <class Variant, std::size_t Index = 0>
std::optional<Variant> decode(Reader& in, std::size_t kind) {
  if constexpr (Index == std::variant_size_v<Variant>) {
    return std::nullopt;
  } else if (kind != Index + first_kind) {
    return decode<Variant, Index + 1>(in, kind);
  } else {
    std::variant_alternative_t<Index, Variant> body;
    return read(in, body) && !in.overran() ? std::optional<Variant>(body) : std::nullopt;
  }
}

}  // namespace

Bytes encode_packet(const Packet& packet) {
  return encode(packet.body, to_little_endian(packet.connection));
}

Bytes encode_sealable(const Sealable& content) {
  return encode(content, {});
}

std::optional<Packet> decode_packet(ByteView datagram) {
  if (datagram.size() > max_datagram_bytes) {
    return std::nullopt;
  }
  Reader in(datagram);
  const auto kind = in.read<std::uint8_t>();
  const auto connection = in.read<ConnectionId>();
  const auto body = decode<decltype(Packet::body)>(in, kind);
  return body ? std::optional(Packet{connection, *body}) : std::nullopt;
}

std::optional<Sealable> decode_sealable(ByteView plaintext) {
  Reader in(plaintext);
  const auto kind = in.read<std::uint8_t>();
  return decode<Sealable>(in, kind);
}

Error explain(const packet::Refuse& refusal) {
  switch (refusal.reason) {
    case Refusal::wrong_version:
      return version_mismatch(refusal.version, protocol_version);
    case Refusal::busy:
      return fail("the server takes no more connections");
    case Refusal::crowded:
      return fail("the server takes no more connections from this address");
    case Refusal::banned:
      return fail("this address is banned from the server");
    case Refusal::other:
      break;
  }
  return fail("the server refused the connection");
}

}  // namespace chicane
