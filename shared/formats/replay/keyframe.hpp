// A session at the end of a chunk. Unlike a seek point it has the rules and the drivers, so whoever
// starts from it knows the standings. schemas/keyframe.fbs gives its bytes.
#pragma once

#include <vector>

#include "shared/crypto/identity.hpp"
#include "shared/race/classification.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

struct Keyframe {
  SavedHeat heat;
  std::vector<Identity> entrants;
  std::vector<EntryOwner> owners;
};

Bytes encode_keyframe(const Keyframe& keyframe);
/// Takes bytes from outside. It does not check that the parts fit each other.
Result<Keyframe> decode_keyframe(const Bytes& bytes);

}  // namespace chicane
