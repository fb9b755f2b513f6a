// A server is its key: clients pin it, and it vouches for every witnessed lap. So server.pub keeps
// the public half beside server.key, and a server whose key is lost or altered does not start.
#pragma once

#include <filesystem>

#include "shared/crypto/keys.hpp"

namespace chicane {

/// Makes the key and the folder on first use. The error says how to go on.
Result<KeyPair> load_server_key(const std::filesystem::path& data);

}  // namespace chicane
