#include "shared/crypto/secret.hpp"

#include <sodium/crypto_generichash.h>
#include <sodium/utils.h>

#include "shared/crypto/keys.hpp"

namespace chicane {

Secret random_secret() {
  return KeyPair::generate().seed();
}

Secret derive_from(const Secret& secret, std::string_view purpose, ByteView subject) {
  const Bytes text = concatenate({bytes_of(purpose), Bytes{0}, subject});
  Secret digest{};
  crypto_generichash(digest.data(), digest.size(), text.data(), text.size(), secret.data(),
                     secret.size());
  return digest;
}

Secret password_secret(std::string_view password) {
  const ByteView text = bytes_of(password);
  Secret secret{};
  crypto_generichash(secret.data(), secret.size(), text.data(), text.size(), nullptr, 0);
  return secret;
}

Bytes prove_password(std::string_view password, ByteView statement) {
  const Secret proof = derive_from(password_secret(password), "chicane password 1", statement);
  return {proof.begin(), proof.end()};
}

bool is_same_secret(ByteView a, ByteView b) {
  return a.size() == b.size() && (a.empty() || sodium_memcmp(a.data(), b.data(), a.size()) == 0);
}

}  // namespace chicane
