#include "server/archive/results_catalogue.hpp"

#include <algorithm>

#include "server/archive/weekend.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {

std::optional<DriverSearch> read_driver_search(std::string_view text) {
  if (const Result<PublicKey> key = parse_public_key(text)) {
    return DriverSearch{.key = *key};
  }
  if (!text.empty() && !check_name(text)) {
    return std::nullopt;
  }
  return DriverSearch{.folded_part = folded_name(text)};
}

Result<std::vector<ListedResult>> ResultsCatalogue::weekend_of(const std::string& id) {
  const Result<std::optional<ListedResult>> found = find(id);
  CHICANE_TRY(found);
  const std::optional<ListedResult>& own = *found;
  if (!own) {
    return std::vector<ListedResult>();
  }
  const Result<WeekendNeighbours> neighbours = neighbours_of(id);
  CHICANE_TRY(neighbours);
  std::vector<ListedResult> weekend{*own};
  for (const ListedResult& earlier : neighbours->earlier) {
    if (!share_a_weekend(earlier.summary, weekend.back().summary)) {
      break;
    }
    weekend.push_back(earlier);
  }
  std::ranges::reverse(weekend);
  for (const ListedResult& later : neighbours->later) {
    if (!share_a_weekend(weekend.back().summary, later.summary)) {
      break;
    }
    weekend.push_back(later);
  }
  return weekend;
}

}  // namespace chicane
