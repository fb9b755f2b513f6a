// How a driver asks a server for something over HTTP: the body holds a statement, which is the text
// of a JSON object, and the driver's signature of that text. The statement holds the server's
// challenge, so it is of no use on another server, or for long.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "shared/crypto/keys.hpp"

namespace chicane {

inline constexpr std::string_view sign_up_purpose = "chicane sign-up 1";
inline constexpr std::string_view report_purpose = "chicane report 1";

std::string sign_request(std::string_view purpose, const nlohmann::ordered_json& statement,
                         const KeyPair& driver);

/// Gives the statement, with the signer in its field `key`. The caller checks the challenge.
Result<nlohmann::ordered_json> open_request(std::string_view purpose, ByteView body);

}  // namespace chicane
