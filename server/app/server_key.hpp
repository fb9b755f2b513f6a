// A server is its key: clients pin it, and it vouches for every witnessed lap. So server.pub keeps
// the public half in the data folder, and a server whose key is lost or altered does not start.
#pragma once

#include "server/config/config.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {

/// From `key_file`, which is only read; or else from server.key, which is made on first use. It
/// makes the data folder. The error says how to go on.
Result<KeyPair> load_server_key(const ServerConfig& config);

}  // namespace chicane
