#include "shared/net/udp/handshake.hpp"

#include <algorithm>
#include <string_view>

namespace chicane {
namespace {

constexpr std::string_view certificate_purpose = "chicane noise key 1";

Bytes prologue_of(ConnectionId connection) {
  return concatenate(
      {bytes_of("CHIC"), to_little_endian(protocol_version), to_little_endian(connection)});
}

/// The signing key, and its signature of the static key.
Bytes certify(const KeyPair& key, const noise::Key& static_key) {
  return concatenate({key.public_key(), key.sign(certificate_purpose, static_key)});
}

std::optional<PublicKey> signer_of(ByteView certificate, const noise::Key& static_key) {
  PublicKey key{};
  Signature signature{};
  if (certificate.size() != key.size() + signature.size()) {
    return std::nullopt;
  }
  std::ranges::copy(certificate.first(key.size()), key.begin());
  std::ranges::copy(certificate.last(signature.size()), signature.begin());
  return is_signed_by(key, certificate_purpose, static_key, signature) ? std::optional(key)
                                                                       : std::nullopt;
}

}  // namespace

ServerHandshake::ServerHandshake(const KeyPair& key, const Secret& secret)
    : secret_(secret),
      static_(derive_from(secret, "static key")),
      certificate_(certify(key, static_.public_key)) {}

std::optional<noise::Response> ServerHandshake::answer(ConnectionId connection,
                                                       const packet::Hello& hello) {
  const noise::DhPair ephemeral(
      derive_from(secret_, "ephemeral key", to_little_endian(++answers_)));
  return noise::respond(prologue_of(connection), hello.handshake, static_, ephemeral, certificate_);
}

ClientHandshake::ClientHandshake(const Secret& secret)
    : connection_(from_little_endian<ConnectionId>(derive_from(secret, "connection"))),
      ephemeral_(derive_from(secret, "ephemeral key")) {}

packet::Hello ClientHandshake::hello(const Cookie& cookie) const {
  packet::Hello hello{.cookie = cookie};
  std::ranges::copy(noise::initiate(ephemeral_, {}), hello.handshake.begin());
  return hello;
}

std::optional<ProvenServer> ClientHandshake::complete(const packet::Accept& accept) const {
  const std::optional<noise::Completion> done =
      noise::complete(prologue_of(connection_), hello({}).handshake, ephemeral_, accept.handshake);
  const auto key = done ? signer_of(done->payload, done->remote_static) : std::nullopt;
  return key ? std::optional(ProvenServer{*key, done->session}) : std::nullopt;
}

Bytes binding_of(const noise::Session& session) {
  return concatenate({bytes_of("udp"), session.handshake_hash});
}

}  // namespace chicane
