#pragma once

#include <set>

#include "shared/crypto/identity.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

struct Bans {
  std::set<PublicKey> keys;
  std::set<Ip> origins;  // See `origin_of`.
};

}  // namespace chicane
