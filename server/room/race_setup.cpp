#include "server/room/race_setup.hpp"

#include "shared/base/assert.hpp"

namespace chicane {
bool takes_latecomers(const RoomSettings& settings, const RaceSettings& race) {
  // At stepped pace the moment of arrival must not matter.
  return race.kind != SessionKind::race && settings.pace == Pace::realtime;
}

HeatSetup race_setup(const RoomSettings& settings, const Venue& venue, const RaceSettings& race,
                     std::span<const Entrant> starters, const Fixture* fixture) {
  HeatSetup setup{.mode = Mode::race, .race = race, .world = settings.world};
  WorldSettings& world = setup.world;
  // Every seat is hashed and rolled back, so there are empty ones only where somebody may come.
  world.seats = takes_latecomers(settings, race) ? capacity_of(settings)
                                                 : static_cast<std::uint32_t>(starters.size());
  world.start_tick = race_countdown_ticks;

  // The room draws a seed for each starter afresh, so each session has weather of its own.
  const WeatherDraw weather{starters.front().seed, expected_length_s(*venue.track, race)};
  const Result<std::optional<Endurance>> endurance =
      plan_endurance(venue, endurance_of(settings, fixture), capacity_of(settings), weather);
  CHICANE_ASSERT(endurance);
  world.endurance = *endurance;
  world.revision = lowest_revision(world);
  return setup;
}

}  // namespace chicane
