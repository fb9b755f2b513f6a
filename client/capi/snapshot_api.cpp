// The snapshots of chicane.h.
#include <algorithm>

#include "client/capi/boundary.hpp"
#include "client/capi/handles.hpp"
#include "client/capi/saved_episode.hpp"

using namespace chicane;

chicane_status chicane_world_snapshot(const chicane_world* world, chicane_snapshot** snapshot) {
  clear_handle(snapshot);
  return enter({{"world", world}, {"snapshot", snapshot}},
               [&] { *snapshot = new chicane_snapshot{*world->local}; });
}

chicane_status chicane_world_restore(chicane_world* world, const chicane_snapshot* snapshot) {
  return enter({{"world", world}, {"snapshot", snapshot}}, [&] {
    if (const Status fits = world->local->check_fit(snapshot->local); !fits) {
      refuse(fail("the snapshot {}", fits.error().message));
    }
    world->local->restore(snapshot->local);
  });
}

void chicane_snapshot_free(chicane_snapshot* snapshot) {
  delete snapshot;
}

chicane_status chicane_snapshot_save(const chicane_snapshot* snapshot, std::uint8_t* bytes,
                                     std::uint64_t* size) {
  return enter({{"snapshot", snapshot}, {"size", size}}, [&] {
    const Bytes saved = require(save_episode(snapshot->local));
    if (bytes != nullptr) {
      if (*size < saved.size()) {
        refuse(fail("`size` is {}; expected at least {}", *size, saved.size()));
      }
      std::ranges::copy(saved, bytes);
    }
    *size = saved.size();
  });
}

chicane_status chicane_snapshot_load(const chicane_scene* scene, const std::uint8_t* bytes,
                                     std::uint64_t size, chicane_snapshot** snapshot) {
  clear_handle(snapshot);
  return enter({{"scene", scene}, {"bytes", bytes}, {"snapshot", snapshot}}, [&] {
    *snapshot = new chicane_snapshot{require(load_episode(scene->local, {bytes, size}))};
  });
}
