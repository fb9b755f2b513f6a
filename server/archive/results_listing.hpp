// What the archive keeps in memory of each session's results, so that a search reads no file.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "shared/crypto/identity.hpp"

namespace chicane {

/// A key, under one of its names.
struct ListedDriver {
  PublicKey key{};
  std::string name;
  std::string folded_name;
};

struct ResultsListing {
  std::string room;
  std::string session;  // See `kind_of`.
  std::string track;
  std::string ended_utc;
  /// They belong to the `ListingReader`.
  std::vector<const ListedDriver*> drivers;
};

/// It holds each driver once, however many sessions they drove.
class ListingReader {
 public:
  /// Nothing if the results in this folder are damaged.
  std::optional<ResultsListing> read(const std::filesystem::path& folder);

 private:
  std::map<std::pair<PublicKey, std::string>, ListedDriver> drivers_;
};

}  // namespace chicane
