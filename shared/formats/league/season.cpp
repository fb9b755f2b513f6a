#include "shared/formats/league/season.hpp"

#include "shared/base/format.hpp"

namespace chicane {

CountedSession counted_from(std::string id, const Results& facts) {
  CountedSession session{std::move(id), format_hex(facts.track.id), format_hash(facts.final_hash),
                         facts.ticks, facts.resumes};
  for (const auto& [driver, car] : facts.classification) {
    session.drivers.push_back({format_hex(driver.key),
                               driver.name,
                               driver.bot,
                               printable(facts.cars[car.model].name),
                               {.status = car.status,
                                .laps = car.laps,
                                .total_us = car.laps > 0 ? car.total_us : 0,
                                .penalty_us = car.penalty_us,
                                .best_lap_us = car.best_lap_us}});
  }
  return session;
}

const CountedSession* RoundRecord::counted(SessionKind kind) const {
  const auto found = settled.find(kind);
  return found != settled.end() && found->second ? &*found->second : nullptr;
}

std::optional<Fixture> Season::next_fixture() const {
  for (std::uint32_t round = 1; round <= rules.rounds.size(); ++round) {
    const auto& settled = record_of(round).settled;
    for (const RaceSettings& session : rules_of(round).sessions) {
      if (settled.lower_bound(session.kind) == settled.end()) {
        return Fixture{rules.name, round, session.kind};
      }
    }
  }
  return std::nullopt;
}

const SeasonEntry* find_entry(std::span<const SeasonEntry> entries, std::string_view key) {
  const auto found = std::ranges::find(entries, key, &SeasonEntry::key);
  return found == entries.end() ? nullptr : &*found;
}

std::string class_of_car(const ChampionshipRules& rules, std::string_view car) {
  const auto found = std::ranges::find_if(rules.classes, [&](const CarClass& listed) {
    return std::ranges::count(listed.cars, car) > 0;
  });
  return found == rules.classes.end() ? "" : found->name;
}

}  // namespace chicane
