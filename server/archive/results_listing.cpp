#include "server/archive/results_listing.hpp"

#include "server/archive/results_folder.hpp"
#include "shared/crypto/folded_name.hpp"

namespace chicane {

std::optional<ResultsListing> ListingReader::read(const std::filesystem::path& folder) {
  const Result<StoredResults> facts = read_classification(folder);
  if (!facts) {
    return std::nullopt;
  }
  ResultsListing listing{.room = facts->origin.room,
                         .session = std::string(kind_of(facts->results)),
                         .track = facts->results.track.name,
                         .ended_utc = facts->origin.ended_utc};
  listing.drivers.reserve(facts->results.classification.size());
  for (const auto& [driver, standing] : facts->results.classification) {
    const auto [known, is_new] = drivers_.try_emplace({driver.key, driver.name});
    if (is_new) {
      known->second = {driver.key, driver.name, folded_name(driver.name)};
    }
    listing.drivers.push_back(&known->second);
  }
  return listing;
}

}  // namespace chicane
