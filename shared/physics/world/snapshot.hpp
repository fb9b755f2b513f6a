// The state as bytes and as a hash, both the same on every machine.
#pragma once

#include <cstdint>

#include "shared/base/bytes.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

/// XXH3 over the whole state, but for the water, of which each tick takes one row in turn. Pass the
/// last tick's result as `previous` to chain every tick.
std::uint64_t state_hash(const WorldState& state, std::uint64_t previous = 0);

/// A FlatBuffer of schemas/snapshot.fbs.
Bytes save_snapshot(const WorldState& state);

/// Takes bytes from outside. A state that is accepted is safe to step in a world of this scene.
Result<WorldState> load_snapshot(const Scene& scene, ByteView bytes);

}  // namespace chicane
