#include "server/archive/results_catalogue.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "server/archive/archive_names.hpp"
#include "server/archive/results_folder.hpp"
#include "server/archive/weekend.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/crypto/keys.hpp"

namespace chicane {
namespace {

/// Replays wait for the disk meanwhile.
constexpr std::chrono::seconds listing_patience{2};

/// On each side of the one that is asked about. A race can be stopped over and over.
constexpr std::size_t max_weekend_neighbours = 12;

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

  std::vector<FoundDriver> matching(std::string_view text) const {
    const Result<PublicKey> key = parse_public_key(text);
    const bool is_name = text.empty() || check_name(text);
    const std::string part = is_name ? folded_name(text) : "";
    std::set<std::size_t> places;
    for (const auto& [driver, place] : places_by_name_) {
      if (key ? driver->key == *key
              : is_name && driver->folded_name.find(part) != std::string::npos) {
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

bool ResultsCatalogue::shows(const StoredSession& session) const {
  return session.amounts[SessionPart::results] > 0 && session.is_shown_to(*viewer_);
}

ListedResult ResultsCatalogue::listed(const StoredSession& session) const {
  return {session.id, read_summary(index_->paths().results(session.id)),
          session.amounts[SessionPart::replay] > 0};
}

Status ResultsCatalogue::await_listings() {
  return index_->read_listings(listing_patience)
             ? Status()
             : fail("the server is still reading its stored results; try again in a moment");
}

Result<ResultsPage> ResultsCatalogue::list(const ResultsFilter& filter, std::size_t offset,
                                           std::size_t limit) {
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
    if (is_wanted && page.total++ >= offset && page.results.size() < limit) {
      page.results.push_back(listed(session));
    }
  }
  return page;
}

Result<FilterChoices> ResultsCatalogue::choices(std::string_view driver) {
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
  choices.drivers = drivers.matching(driver);
  return choices;
}

std::optional<ListedResult> ResultsCatalogue::find(const std::string& id) const {
  const StoredSession* session = index_->find(id);
  return session != nullptr && shows(*session) ? std::optional(listed(*session)) : std::nullopt;
}

SessionFiles ResultsCatalogue::files_of(const std::string& id) const {
  const StoredSession* session = index_->find(id);
  if (session == nullptr || !session->is_shown_to(*viewer_)) {
    return {};
  }
  const ArchivePaths& paths = index_->paths();
  SessionFiles files;
  if (session->amounts[SessionPart::results] > 0) {
    files.results_folder = paths.results(id);
  }
  if (session->amounts[SessionPart::replay] > 0) {
    files.replay = paths.replay(id);
  }
  for (const auto& [ghost, lap] : session->record.ghost_laps) {
    std::error_code absent;
    if (is_archive_id(ghost) && std::filesystem::exists(paths.ghost(ghost), absent)) {
      files.ghosts.push_back({ghost, lap, paths.ghost(ghost)});
    }
  }
  return files;
}

std::vector<ListedResult> ResultsCatalogue::weekend_of(const std::string& id) const {
  const std::optional<ListedResult> own = find(id);
  if (!own) {
    return {};
  }
  const auto walk = [&](auto from, const auto& end, auto belongs) {
    std::vector<ListedResult> chain{*own};
    for (; from != end; ++from) {
      const StoredSession& session = from->second;
      if (!shows(session) || subject_in(session.id) != subject_in(id)) {
        continue;
      }
      ListedResult next = listed(session);
      if (chain.size() > max_weekend_neighbours || !belongs(chain.back().summary, next.summary)) {
        break;
      }
      chain.push_back(std::move(next));
    }
    return chain;
  };
  const SessionIndex::InOrder& all = index_->sessions();
  const auto place = all.find({index_->find(id)->record.sequence, id});
  std::vector<ListedResult> weekend =
      walk(std::make_reverse_iterator(place), all.rend(),
           [](const auto& later, const auto& earlier) { return share_a_weekend(earlier, later); });
  std::ranges::reverse(weekend);
  const std::vector<ListedResult> later = walk(std::next(place), all.end(), share_a_weekend);
  weekend.insert(weekend.end(), later.begin() + 1, later.end());
  return weekend;
}

}  // namespace chicane
