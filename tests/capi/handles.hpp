// Handles of the C API that free themselves.
#pragma once

#include <cstring>
#include <memory>
#include <string>

#include <doctest/doctest.h>

#include "client/capi/chicane.h"

namespace chicane::test {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

inline void require_ok(chicane_status status) {
  REQUIRE_MESSAGE(status == CHICANE_OK, std::string(chicane_error()));
}

inline void check_refused(chicane_status status, const char* cause,
                          chicane_status expected = CHICANE_BAD_ARGUMENT) {
  CHECK(status == expected);
  CHECK_MESSAGE(std::strstr(chicane_error(), cause) != nullptr, std::string(chicane_error()));
}

inline Owned<chicane_scene> scene_of(const chicane_scene_options& options) {
  chicane_scene* scene = nullptr;
  require_ok(chicane_scene_load(&options, &scene));
  return {scene, chicane_scene_free};
}

inline Owned<chicane_world> world_in(const Owned<chicane_scene>& scene, std::uint64_t seed = 0) {
  chicane_world* world = nullptr;
  require_ok(chicane_world_make(scene.get(), &world));
  require_ok(chicane_world_reset(world, seed, nullptr));
  return {world, chicane_world_free};
}

}  // namespace chicane::test
