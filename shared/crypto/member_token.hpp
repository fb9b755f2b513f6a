// How a member of a locked room proves itself over HTTP. The password gives a key pair, which signs
// the server's challenge. So the password is never sent, a token that is overheard soon expires,
// and what a server stores opens no room. docs/privacy.md has the bytes.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/crypto/keys.hpp"

namespace chicane {

/// The passwords that one token can prove.
inline constexpr std::size_t max_member_proofs = 16;

KeyPair member_key(std::string_view password);

/// For `Authorization: Bearer`. The challenge is that of /api/v1/server.
std::string make_member_token(std::string_view challenge, std::span<const std::string> passwords);

struct MemberProof {
  PublicKey key{};
  Signature signature{};

  bool answers(std::string_view challenge) const;
};

struct MemberToken {
  std::string challenge;
  std::vector<MemberProof> proofs;  // At least one.
};

/// Nothing for a token of any other kind.
std::optional<MemberToken> parse_member_token(std::string_view text);

}  // namespace chicane
