#include "server/archive/folder_catalogue.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "server/archive/archive_names.hpp"
#include "server/archive/results_folder.hpp"

namespace chicane {
namespace {

/// Replays wait for the disk meanwhile.
constexpr std::chrono::seconds listing_patience{2};

bool needs_listing(const ResultsFilter& filter) {
  return !filter.session.empty() || !filter.track.empty() || filter.driver ||
         !filter.since_utc.empty() || !filter.before_utc.empty();
}

bool passes(const ResultsFilter& filter, const ResultsListing& listing) {
  const auto is_the_driver = [&](const ListedDriver* one) { return one->key == filter.driver; };
  return (filter.session.empty() || listing.session == filter.session) &&
         (filter.track.empty() || listing.track == filter.track) &&
         listing.ended_utc >= filter.since_utc &&
         (filter.before_utc.empty() || listing.ended_utc < filter.before_utc) &&
         (!filter.driver || std::ranges::any_of(listing.drivers, is_the_driver));
}

/// Counts each key's sessions, which it is given newest first.
class DriverTally {
 public:
  void add(const ResultsListing& listing) {
    for (const ListedDriver* driver : listing.drivers) {
      Count& count = counts_[place_of(*driver)];
      // A key can have two rows in one session.
      if (std::exchange(count.last_listing, &listing) != &listing) {
        ++count.driver.sessions;
      }
    }
  }

  std::vector<FoundDriver> matching(const DriverSearch& search) const {
    std::set<std::size_t> places;
    for (const auto& [driver, place] : places_by_name_) {
      if (search.key ? driver->key == *search.key
                     : driver->folded_name.find(search.folded_part) != std::string::npos) {
        places.insert(place);
      }
    }
    std::vector<FoundDriver> found;
    found.reserve(places.size());
    for (const std::size_t place : places) {
      found.push_back(counts_[place].driver);
    }
    return found;
  }

 private:
  struct Count {
    FoundDriver driver;
    const ResultsListing* last_listing = nullptr;
  };

  std::size_t place_of(const ListedDriver& driver) {
    const auto [named, is_new_name] = places_by_name_.try_emplace(&driver);
    if (is_new_name) {
      const auto [keyed, is_new_key] = places_by_key_.try_emplace(driver.key, counts_.size());
      if (is_new_key) {
        counts_.push_back({{driver.key, driver.name}});
      }
      named->second = keyed->second;
    }
    return named->second;
  }

  std::vector<Count> counts_;
  std::map<PublicKey, std::size_t> places_by_key_;
  std::unordered_map<const ListedDriver*, std::size_t> places_by_name_;
};

}  // namespace

bool FolderCatalogue::shows(const StoredSession& session) const {
  return session.amounts[SessionPart::results] > 0 && session.is_shown_to(*viewer_);
}

ListedResult FolderCatalogue::listed(const StoredSession& session) const {
  return {session.id, read_summary(index_->paths().results(session.id)),
          session.amounts[SessionPart::replay] > 0};
}

Status FolderCatalogue::await_listings() {
  return index_->read_listings(listing_patience)
             ? Status()
             : fail("the server is still reading its stored results; try again in a moment");
}

Result<ResultsPage> FolderCatalogue::list(const ResultsFilter& filter, PageRange range) {
  const bool is_searching = needs_listing(filter);
  if (is_searching) {
    CHICANE_TRY(await_listings());
  }
  const std::string subject = subject_of(filter.room);
  ResultsPage page;
  for (const auto& [order, session] : index_->sessions() | std::views::reverse) {
    const bool is_wanted = shows(session) &&
                           (filter.room.empty() || subject_in(session.id) == subject) &&
                           (!is_searching || (session.listing && passes(filter, *session.listing)));
    if (is_wanted && page.total++ >= range.offset && page.results.size() < range.limit) {
      page.results.push_back(listed(session));
    }
  }
  return page;
}

Result<FilterChoices> FolderCatalogue::choices(std::string_view driver, PageRange range) {
  CHICANE_TRY(await_listings());
  FilterChoices choices;
  DriverTally drivers;
  for (const auto& [order, session] : index_->sessions() | std::views::reverse) {
    if (shows(session) && session.listing) {
      choices.rooms.insert(session.listing->room);
      choices.tracks.insert(session.listing->track);
      drivers.add(*session.listing);
    }
  }
  if (const std::optional<DriverSearch> search = read_driver_search(driver)) {
    for (FoundDriver& found : drivers.matching(*search)) {
      if (choices.total_drivers++ >= range.offset && choices.drivers.size() < range.limit) {
        choices.drivers.push_back(std::move(found));
      }
    }
  }
  return choices;
}

Result<std::optional<ListedResult>> FolderCatalogue::find(const std::string& id) {
  const StoredSession* session = index_->find(id);
  return session != nullptr && shows(*session) ? std::optional(listed(*session)) : std::nullopt;
}

bool FolderCatalogue::shows_any_of(const std::string& id) const {
  const StoredSession* session = index_->find(id);
  return session != nullptr && session->is_shown_to(*viewer_);
}

Result<SessionFiles> FolderCatalogue::files_of(const std::string& id) {
  if (!shows_any_of(id)) {
    return SessionFiles();
  }
  const StoredSession& session = *index_->find(id);
  const ArchivePaths& paths = index_->paths();
  SessionFiles files{.has_results = session.amounts[SessionPart::results] > 0};
  for (const std::string& name : results_files_in(paths.results(id))) {
    files.results[name] = {paths.results(id) / name};
  }
  if (session.amounts[SessionPart::replay] > 0) {
    files.replay = {paths.replay(id)};
  }
  for (const auto& [ghost, lap] : session.record.ghost_laps) {
    std::error_code absent;
    if (is_archive_id(ghost) && std::filesystem::exists(paths.ghost(ghost), absent)) {
      files.ghosts.push_back({ghost, lap, {paths.ghost(ghost)}});
    }
  }
  return files;
}

Result<WeekendNeighbours> FolderCatalogue::neighbours_of(const std::string& id) {
  const StoredSession* own = index_->find(id);
  if (own == nullptr) {
    return WeekendNeighbours();
  }
  const auto walk = [&](auto from, const auto& end) {
    std::vector<ListedResult> side;
    for (; from != end && side.size() < WeekendNeighbours::most; ++from) {
      const StoredSession& session = from->second;
      if (shows(session) && subject_in(session.id) == subject_in(id)) {
        side.push_back(listed(session));
      }
    }
    return side;
  };
  const SessionIndex::InOrder& all = index_->sessions();
  const auto place = all.find({own->record.sequence, id});
  return WeekendNeighbours{.earlier = walk(std::make_reverse_iterator(place), all.rend()),
                           .later = walk(std::next(place), all.end())};
}

}  // namespace chicane
