#include "shared/formats/results/results.hpp"

#include <algorithm>
#include <map>

#include "shared/base/assert.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/player.hpp"

namespace chicane {
namespace {

Results results_on(const Scene& scene) {
  Results results{.track = {scene.track->spec().name, track_id(scene.track->spec())},
                  .start_us = time_at(scene.settings.start_tick)};
  for (const auto& model : scene.models) {
    results.cars.push_back({model->spec().name, car_id(model->spec())});
  }
  return results;
}

/// Where an entry went in the classification.
struct EntryPlace {
  std::uint32_t row = 0;
  std::uint32_t earlier_laps = 0;  // Of the same driver's entries before it.
};

void renumber(SessionLog& log, std::span<const EntryPlace> places) {
  const auto move = [&](std::uint32_t& entry, std::uint32_t& lap) {
    lap += places[entry].earlier_laps;
    entry = places[entry].row;
  };
  for (EntryLap& ended : log.laps) {
    move(ended.entry, ended.lap.number);
  }
  for (LoggedContact& contact : log.contacts) {
    move(contact.at.entry, contact.at.lap);
    if (contact.other) {
      contact.other = places[*contact.other].row;
    }
  }
  for (LoggedPenalty& penalty : log.penalties) {
    move(penalty.at.entry, penalty.at.lap);
  }
  for (LoggedIncident& incident : log.incidents) {
    move(incident.at.entry, incident.at.lap);
  }
  for (LoggedStop& stop : log.stops) {
    move(stop.at.entry, stop.at.lap);
  }
  for (LoggedStint& stint : log.stints) {
    move(stint.entry, stint.first_lap);
  }
  for (LoggedSafetyCar& period : log.safety_cars) {
    if (period.entry) {
      period.entry = places[*period.entry].row;
    }
  }
}

/// Adds the classification, and makes the log refer to it. `entries` are in the order of the joins.
void add_classification(Results& results, std::span<const ClassifiedDriver> order,
                        std::span<const Standing> entries, std::span<const EntryOwner> owners,
                        std::span<const Identity> entrants) {
  std::vector<EntryPlace> next(entries.size());  // For each driver, by its first entry.
  for (const ClassifiedDriver& driver : order) {
    const std::uint32_t first = driver.standing.entry;
    next[first].row = static_cast<std::uint32_t>(results.classification.size());
    results.classification.push_back({entrants[first], driver.standing});
    results.classification.back().standing.entry = next[first].row;
  }
  std::vector<EntryPlace> places;
  for (const Standing& entry : entries) {
    EntryPlace& place = next[owners.empty() ? entry.entry : owners[entry.entry].first_entry];
    places.push_back(place);
    place.earlier_laps += entry.laps;
  }
  renumber(results.log, places);
}

std::vector<Standing> standings_of(std::span<const TrialEntry> trials) {
  std::vector<Standing> entries;
  for (const TrialEntry& trial : trials) {
    const auto entry = static_cast<std::uint32_t>(entries.size());
    entries.emplace_back(trial.standing).entry = entry;
  }
  return entries;
}

/// A room takes a key once at a time, so the trials of one key always follow each other.
std::vector<EntryOwner> owners_of(std::span<const TrialEntry> trials) {
  std::map<PublicKey, std::uint32_t> first_entries;
  std::vector<EntryOwner> owners;
  for (const TrialEntry& trial : trials) {
    const auto entry = static_cast<std::uint32_t>(owners.size());
    owners.push_back({first_entries.try_emplace(trial.driver.key, entry).first->second});
  }
  return owners;
}

void log_trial(const TrialEntry& trial, std::uint32_t entry, SessionLog& log) {
  const std::size_t room = std::min(trial.laps.size(), max_logged_laps - log.laps.size());
  for (std::uint32_t listed = 0; listed < room; ++listed) {
    log.laps.push_back({entry, trial.laps[listed]});
    log.laps.back().lap.number = listed + 1;
  }
  log.truncated = log.truncated || room < trial.standing.laps;
}

}  // namespace

std::string_view kind_of(const Results& results) {
  return results.time_trial ? "time-trial" : name_of(results.settings.kind);
}

Results amended(Results facts, std::vector<Decision> decisions) {
  CHICANE_ASSERT(facts.decisions.empty());
  apply_sanctions(facts.settings.kind, facts.classification, [&](const Classified& row) {
    return sanction_of(format_hex(row.driver.key), decisions, facts.frames());
  });
  std::vector<EntryPlace> places(facts.classification.size());
  for (std::uint32_t row = 0; row < places.size(); ++row) {
    places[std::exchange(facts.classification[row].standing.entry, row)].row = row;
  }
  renumber(facts.log, places);
  facts.decisions = std::move(decisions);
  return facts;
}

void Scorer::observe(const World& world, const Race& race, const Frame& frame,
                     std::span<const Identity> entrants) {
  ledger_.observe(race, frame, entrants);
  logbook_.observe(world, race, frame, ledger_.new_penalties());
}

Results Scorer::results(const World& world, const Race& race, std::span<const Identity> entrants,
                        std::uint64_t hash) const {
  CHICANE_ASSERT(entrants.size() >= race.entries().size());
  Results results = results_on(world.scene);
  results.settings = race.settings();
  results.ticks = world.state.tick;
  results.final_hash = hash;
  results.complete = race.phase() == RacePhase::over;
  results.log = logbook_.log();
  add_classification(results, classify(race, world, owners()), race.entries(), owners(), entrants);
  return results;
}

std::vector<ClassifiedDriver> classify_trials(std::span<const TrialEntry> trials) {
  return classify(SessionKind::practice, standings_of(trials), owners_of(trials));
}

Results trial_results(const Scene& scene, std::uint32_t laps, std::span<const TrialEntry> trials,
                      bool complete) {
  Results results = results_on(scene);
  results.time_trial = true;
  results.settings = {.kind = SessionKind::practice, .laps = laps};
  results.complete = complete;
  std::vector<Identity> entrants;
  for (const TrialEntry& trial : trials) {
    log_trial(trial, static_cast<std::uint32_t>(entrants.size()), results.log);
    entrants.push_back(trial.driver);
  }
  const std::vector<ClassifiedDriver> order = classify_trials(trials);
  add_classification(results, order, standings_of(trials), owners_of(trials), entrants);
  if (!order.empty()) {
    results.ticks = trials[order.front().latest_entry].ticks;
    results.final_hash = trials[order.front().latest_entry].hash;
  }
  return results;
}

Result<Results> replay_results(const Replay& replay, const std::function<bool()>& is_cancelled) {
  if (!replay.header.race) {
    return fail("it is a ghost, which has only a lap time; expected the replay of a session");
  }
  Player player(replay);
  const Race& race = player.heat().race();
  Scorer scorer(player.world());
  while (!player.at_end()) {
    if (is_cancelled && player.tick() % ticks_per_second == 0 && is_cancelled()) {
      return fail("it was not played to its end");
    }
    CHICANE_TRY(player.step());
    scorer.observe(player.world(), race, player.frame(), replay.entrants);
  }
  if (race.entries().size() > replay.entrants.size()) {
    return fail("it names {} drivers; expected one for each car that joins",
                replay.entrants.size());
  }
  Results results = scorer.results(player.world(), race, replay.entrants, player.hash());
  results.resumes = player.resumes();
  return results;
}

}  // namespace chicane
