#include "shared/crypto/member_token.hpp"

#include <sodium/utils.h>

#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {
namespace {

constexpr std::string_view member_purpose = "chicane member 1";

/// Takes a dot and hex digits off the front.
bool take_hex(std::string_view& text, std::span<std::uint8_t> bytes) {
  const std::size_t digits = 2 * bytes.size();
  if (text.size() <= digits || !text.starts_with('.') ||
      sodium_hex2bin(bytes.data(), bytes.size(), &text[1], digits, nullptr, nullptr, nullptr) !=
          0) {
    return false;
  }
  text.remove_prefix(1 + digits);
  return true;
}

}  // namespace

KeyPair member_key(std::string_view password) {
  return KeyPair(derive_from(password_secret(password), "chicane member key 1"));
}

std::string make_member_token(std::string_view challenge, std::span<const std::string> passwords) {
  std::string token(challenge);
  for (const std::string& password : passwords) {
    const KeyPair key = member_key(password);
    const Signature signature = key.sign(member_purpose, bytes_of(challenge));
    token += fmt::format(".{}.{}", format_hex(key.public_key()), format_hex(signature));
  }
  return token;
}

bool MemberProof::answers(std::string_view challenge) const {
  return is_signed_by(key, member_purpose, bytes_of(challenge), signature);
}

std::optional<MemberToken> parse_member_token(std::string_view text) {
  MemberToken token{.challenge = std::string(text.substr(0, text.find('.')))};
  text.remove_prefix(token.challenge.size());
  do {
    MemberProof& proof = token.proofs.emplace_back();
    if (!take_hex(text, proof.key) || !take_hex(text, proof.signature)) {
      return std::nullopt;
    }
  } while (!text.empty() && token.proofs.size() < max_member_proofs);
  return text.empty() ? std::optional(std::move(token)) : std::nullopt;
}

}  // namespace chicane
