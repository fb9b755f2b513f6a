// The choices of whatever joins a server, and the keys and files that they stand for.
#pragma once

#include <string>
#include <vector>

#include "client/lockstep/lockstep_client.hpp"
#include "client/lockstep/server_address.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

struct JoinOptions {
  std::string server;  // HOST:PORT[/ROOM]
  std::string name = "Bot";
  // The rest may be empty.
  std::string car;       // One of the room's cars: its name, or a file.
  std::string key_file;  // In place of the user's own key.
  std::string password;
  std::string password_file;  // In place of `password`.
  std::string server_key;     // In hex, or a name in the list of trusted servers.

  int reconnect_s = static_cast<int>(default_reconnect_limit.count());
};

/// The name itself for one driver, and `Name 1`, `Name 2` and so on for several.
Result<std::vector<std::string>> numbered_names(const std::string& name, int count);

/// For `count` bots, which are numbered if there are several. Each has a key that is derived from
/// the user's and from its name. This reads files, but does not touch the network.
Result<std::vector<JoinRequest>> join_requests(const JoinOptions& options,
                                               const ServerAddress& server, int count);

struct JoinPlan {
  Address server;
  std::vector<JoinRequest> requests;
};

/// Those requests, for `options.server`. This looks the host up, but sends nothing to it.
Result<JoinPlan> plan_join(const JoinOptions& options, int count = 1);

}  // namespace chicane
