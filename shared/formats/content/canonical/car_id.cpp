#include "shared/formats/content/canonical/car_id.hpp"

#include "shared/formats/content/canonical/car_codec.hpp"

namespace chicane {

ContentId car_id(const CarSpec& spec) {
  return content_id(simulated_values(spec));
}

}  // namespace chicane
