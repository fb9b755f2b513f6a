#include "shared/formats/league/signed_request.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/format.hpp"

namespace chicane {

std::string sign_request(std::string_view purpose, const nlohmann::ordered_json& statement,
                         const KeyPair& driver) {
  const std::string text = statement.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return nlohmann::ordered_json{{"statement", text},
                                {"key", format_hex(driver.public_key())},
                                {"signature", format_hex(driver.sign(purpose, bytes_of(text)))}}
      .dump();
}

Result<nlohmann::ordered_json> open_request(std::string_view purpose, ByteView body) try {
  const auto request = nlohmann::ordered_json::parse(body.begin(), body.end());
  const std::string text = request.at("statement");
  const Result<PublicKey> key = parse_public_key(request.at("key").get<std::string>());
  const std::optional<Signature> signature =
      parse_signature(request.at("signature").get<std::string>());
  if (!key || !signature || !is_signed_by(*key, purpose, bytes_of(text), *signature)) {
    return fail("the signature is not that of the key");
  }
  auto statement = nlohmann::ordered_json::parse(text);
  statement["key"] = format_hex(*key);
  return statement;
} catch (const nlohmann::json::exception&) {
  return fail("the body is malformed; expected a statement, a key and a signature, in JSON");
}

}  // namespace chicane
