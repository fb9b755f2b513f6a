#include "server/config/endurance_races.hpp"

#include <algorithm>
#include <optional>

#include "shared/base/format.hpp"
#include "shared/cli/endurance_text.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/physics/endurance/fuel.hpp"
#include "shared/physics/world/spawn.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// A tank's range is an estimate, so only one that is clearly under a lap is refused.
constexpr float least_range_laps = 0.8F;

struct EnduranceRace {
  std::string label;
  Venue venue;
  EnduranceOptions options;
  RaceSettings race;
};

struct TankRange {
  std::string car;
  float laps = 0;
};

void add_rounds(const RoomSettings& room, const ChampionshipSettings& championship,
                std::vector<EnduranceRace>& races) {
  const ChampionshipRules& rules = championship.rules;
  for (std::size_t i = 0; i < rules.rounds.size(); ++i) {
    const auto track = std::ranges::find(room.tracks, rules.rounds[i].track_id, [](auto& listed) {
      return format_hex(track_id(listed->spec()));
    });
    races.push_back({fmt::format("round {} of '{}'", i + 1, rules.name),
                     {*track, room.cars},
                     championship.endurance[i],
                     rules.rounds[i].sessions.back()});
  }
}

std::vector<EnduranceRace> endurance_races_of(const RoomSettings& room) {
  std::vector<EnduranceRace> races;
  for (const ChampionshipSettings& championship : room.championships) {
    add_rounds(room, championship, races);
  }
  for (std::size_t i = 0; room.championships.empty() && i < room.tracks.size(); ++i) {
    races.push_back({fmt::format("track {}", excerpt(room.tracks[i]->spec().name)),
                     {room.tracks[i], room.cars},
                     room.endurance,
                     room.sessions.back()});
  }
  std::erase_if(races, [](const EnduranceRace& race) { return race.options.is_sprint(); });
  return races;
}

/// Of the car whose full tank lasts the fewest laps, or nothing if no fuel burns. It fails where a
/// session would fail to start.
Result<std::optional<TankRange>> shortest_range(const EnduranceRace& race, std::uint32_t seats) {
  const Result<std::optional<Endurance>> endurance =
      plan_endurance(race.venue, race.options, seats, {});
  CHICANE_TRY(endurance);
  Result<World> world = make_world({race.venue.track,
                                    race.venue.models,
                                    {.revision = conditions_revision, .endurance = *endurance}});
  CHICANE_TRY(world);
  std::optional<TankRange> shortest;
  for (std::size_t model = 0; race.options.fuel_rate > 0 && model < race.venue.models.size();
       ++model) {
    apply_event(*world, {.kind = EventKind::join, .model = static_cast<std::uint8_t>(model)});
    const float laps = fuel_laps(*world, world->state.cars.front());
    if (!shortest || laps < shortest->laps) {
      shortest = {race.venue.models[model]->spec().name, laps};
    }
  }
  return shortest;
}

std::string describe(const TankRange& range) {
  return fmt::format("a tank lasts {} about {:.1f} laps", excerpt(range.car), range.laps);
}

Status check_race(const RoomSettings& room, const EnduranceRace& race) {
  const std::uint32_t laps = race.race.laps;
  if (laps > 0 && race.options.stops >= laps) {
    return fail("stops is {} in a race of {}; expected fewer stops than laps", race.options.stops,
                format_limits(race.race));
  }
  const Result<std::optional<TankRange>> found = shortest_range(race, capacity_of(room));
  CHICANE_TRY(found);
  const std::optional<TankRange>& range = *found;
  if (range && range->laps < least_range_laps) {
    return fail("{}; expected at least a lap, so lower fuel_rate", describe(*range));
  }
  if (range && !race.options.has_pit_lane() && range->laps < static_cast<float>(laps)) {
    print_warning(fmt::format("room '{}', {}: {}, and there is no pit lane for a race of {}",
                              room.name, race.label, describe(*range), format_limits(race.race)));
  }
  return {};
}

}  // namespace

Status check_endurance(const RoomSettings& room) {
  if (room.mode != Mode::race && !room.endurance.is_sprint()) {
    return fail(
        "a time trial cannot have fuel, wear, rain, stops, a pit lane or flags, because its laps "
        "must compare with those on the leaderboard");
  }
  for (const EnduranceRace& race : endurance_races_of(room)) {
    CHICANE_TRY(within(race.label, check_race(room, race)));
  }
  return {};
}

std::vector<std::string> describe_endurance(const RoomSettings& room) {
  std::vector<std::string> lines;
  for (const EnduranceRace& race : endurance_races_of(room)) {
    const std::optional<TankRange> range = *shortest_range(race, capacity_of(room));
    lines.push_back(fmt::format("{}: {}{}", race.label, format_endurance(race.options),
                                range ? "; " + describe(*range) : ""));
  }
  return lines;
}

}  // namespace chicane
