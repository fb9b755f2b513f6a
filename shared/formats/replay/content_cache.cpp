#include "shared/formats/replay/content_cache.hpp"

#include <algorithm>

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {
namespace {

/// A track can take megabytes.
constexpr std::size_t max_cached_tracks = 4;

}  // namespace

template <class T>
Result<std::shared_ptr<const T>> ContentCache::find_or_build(std::vector<Entry<T>>& entries,
                                                             std::size_t capacity,
                                                             const Bytes& canonical,
                                                             Result<T> (*decode)(ByteView)) {
  const auto found = std::ranges::find(entries, canonical, &Entry<T>::canonical);
  if (found != entries.end()) {
    std::rotate(found, std::next(found), entries.end());
    return entries.back().built;
  }
  Result<T> decoded = decode(canonical);
  CHICANE_TRY(decoded);
  if (entries.size() == capacity) {
    entries.erase(entries.begin());
  }
  entries.push_back({canonical, std::make_shared<const T>(*std::move(decoded))});
  return entries.back().built;
}

Result<std::shared_ptr<const Track>> ContentCache::track(const Bytes& canonical) {
  return find_or_build(tracks_, max_cached_tracks, canonical, decode_track);
}

Result<std::shared_ptr<const CarModel>> ContentCache::car(const Bytes& canonical) {
  return find_or_build(cars_, max_models, canonical, decode_car);
}

}  // namespace chicane
