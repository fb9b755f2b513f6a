// Lets replays that embed the same bytes share one Track or CarModel. It is then built once, and
// their worlds can share vector lanes.
#pragma once

#include <memory>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {

/// Holds the few that were last asked for. It goes by the whole of their bytes, and never by the id
/// that a file claims. For one thread at a time.
class ContentCache {
 public:
  Result<std::shared_ptr<const Track>> track(const Bytes& canonical);
  Result<std::shared_ptr<const CarModel>> car(const Bytes& canonical);

 private:
  template <class T>
  struct Entry {
    Bytes canonical;
    std::shared_ptr<const T> built;
  };

  template <class T>
  static Result<std::shared_ptr<const T>> find_or_build(std::vector<Entry<T>>& entries,
                                                        std::size_t capacity,
                                                        const Bytes& canonical,
                                                        Result<T> (*decode)(ByteView));

  // The latest comes last.
  std::vector<Entry<Track>> tracks_;
  std::vector<Entry<CarModel>> cars_;
};

}  // namespace chicane
