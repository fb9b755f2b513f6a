#include "shared/formats/content/canonical/content_id.hpp"

#include <sodium/crypto_generichash_blake2b.h>

#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"

namespace chicane {

ContentId content_id(ByteView simulated_values) {
  ContentId id{};
  crypto_generichash_blake2b(id.data(), id.size(), simulated_values.data(), simulated_values.size(),
                             nullptr, 0);
  return id;
}

ContentId track_id(const TrackSpec& spec) {
  return content_id(simulated_values(spec));
}

ContentId car_id(const CarSpec& spec) {
  return content_id(simulated_values(spec));
}

}  // namespace chicane
