// A snapshot as bytes. They hold no state, only the episode's record, so that whatever they say
// leads to a world that the simulation itself has made. schemas/saved_episode.fbs is the format.
#pragma once

#include <memory>

#include "client/capi/local_world.hpp"

namespace chicane {

Result<Bytes> save_episode(const LocalWorld& world);

/// Takes bytes from outside.
Result<LocalWorld> load_episode(std::shared_ptr<const LocalScene> scene, ByteView bytes);

}  // namespace chicane
