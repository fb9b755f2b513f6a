// The sessions in the server's own data folder. Only the archive's thread comes here.
#pragma once

#include "server/archive/results_catalogue.hpp"

namespace chicane {

class FolderCatalogue final : public ResultsCatalogue {
 public:
  /// The references outlive it.
  FolderCatalogue(SessionIndex& index, const Viewer& viewer) : index_(&index), viewer_(&viewer) {}

  // Only these two can fail: soon after a start, while very many results are still to be read.
  Result<ResultsPage> list(const ResultsFilter& filter, PageRange range) override;
  Result<FilterChoices> choices(std::string_view driver, PageRange range) override;

  Result<std::optional<ListedResult>> find(const std::string& id) override;
  Result<SessionFiles> files_of(const std::string& id) override;
  Result<WeekendNeighbours> neighbours_of(const std::string& id) override;

  bool shows_any_of(const std::string& id) const;

 private:
  bool shows(const StoredSession& session) const;
  ListedResult listed(const StoredSession& session) const;
  Status await_listings();

  SessionIndex* index_;
  const Viewer* viewer_;
};

}  // namespace chicane
