#include "server/league/league_view.hpp"

#include "server/league/season_planning.hpp"
#include "shared/base/utc.hpp"

namespace chicane {

const ConfiguredSeason* LeagueConfig::find(std::string_view championship) const {
  const auto found = std::ranges::find_if(seasons, [&](const ConfiguredSeason& one) {
    return one.settings.rules.name == championship;
  });
  return found == seasons.end() ? nullptr : &*found;
}

std::vector<FoundSeason> LeagueView::seasons() const {
  std::vector<FoundSeason> found;
  for (const auto& [room, stored] : ledgers) {
    for (std::size_t i = 0; i < stored->championships.size(); ++i) {
      const Season& season = stored->ledger.seasons()[i];
      const std::string& name = season.rules.name;
      const bool is_hosted = (config && config->find(name) != nullptr) ||
                             (is_shared && sharing->hosted.contains(name));
      found.push_back({&stored->ledger, &season, &stored->championships[i], is_hosted});
    }
  }
  return found;
}

std::optional<FoundSeason> LeagueView::find(std::string_view championship) const {
  for (const FoundSeason& found : seasons()) {
    if (found.season->rules.name == championship) {
      return found;
    }
  }
  return std::nullopt;
}

std::vector<Decision> LeagueView::decisions_on(const std::string& session_id) const {
  for (const auto& [room, stored] : ledgers) {
    if (stored->ledger.decisions().contains(session_id)) {
      return stored->ledger.decisions_on(session_id);
    }
  }
  return {};
}

std::uint64_t LeagueView::length_of(std::string_view room) const {
  const auto found = ledgers.find(room);
  return found == ledgers.end() ? 0 : found->second->ledger.length();
}

bool LeagueView::shows(std::string_view room, const RoomList& rooms, const Viewer& viewer) const {
  const auto locks = sharing->locks.find(room);
  const auto passes = [&](const std::string& server) {
    return viewer.may_read(LockedRoom{server, std::string(room)});
  };
  return rooms.shows_ledger(room, viewer) &&
         (locks == sharing->locks.end() || std::ranges::all_of(locks->second, passes));
}

bool LeagueView::may_run(const std::string& championship) const {
  return !is_shared || sharing->leases.contains(championship);
}

std::optional<SeasonPlan> LeagueView::plan_for(const std::string& room) const {
  const auto stored = ledgers.find(room);
  std::vector<std::string> names;
  for (std::size_t i = 0; config && i < config->seasons.size(); ++i) {
    if (config->seasons[i].room != room) {
      continue;
    }
    const std::string& name = names.emplace_back(config->seasons[i].settings.rules.name);
    const Season* season =
        stored == ledgers.end() ? nullptr : stored->second->ledger.find_season(name);
    if (season == nullptr) {
      // Only the holder of its lease puts it on record.
      return SeasonPlan{.fixture = {name, 1}, .hold = SeasonHold::elsewhere};
    }
    if (season->next_fixture()) {
      break;
    }
  }
  if (names.empty()) {
    return std::nullopt;
  }
  SeasonPlan plan = plan_season(stored->second->ledger, names.back(), time_since_1970());
  if (plan.hold != SeasonHold::finished && !may_run(names.back())) {
    plan.hold = SeasonHold::elsewhere;
  }
  return plan;
}

}  // namespace chicane
