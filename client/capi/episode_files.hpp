// A local world's episode as a ghost or a replay.
#pragma once

#include <string>

#include "client/capi/local_world.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {

// Each gives the bytes of a file, signed with the key that `owner` derives for the name.

/// Of the best valid lap.
Result<Bytes> ghost_file_of(const LocalWorld& world, const KeyPair& owner, const std::string& name);

Result<Bytes> replay_file_of(const LocalWorld& world, const KeyPair& owner,
                             const std::string& name);

}  // namespace chicane
