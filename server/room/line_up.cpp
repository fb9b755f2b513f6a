#include "server/room/line_up.hpp"

#include <algorithm>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

Entrant house_entrant(const RoomSettings& settings, const Programme& programme,
                      const Identity& driver, std::size_t number) {
  const std::uint8_t car = house_car(settings, number);
  Entrant entrant{.driver = driver,
                  .car = car,
                  .plan = programme.round().plans[car].get(),
                  .skill = settings.bot_skill};
  entrant.ballast_kg = programme.ballast_kg(entrant);
  return entrant;
}

}  // namespace

Entrant entrant_of(const Programme& programme, PeerId peer, const Member& member) {
  Entrant entrant{.driver = member.driver, .car = member.car, .peer = peer};
  const RoomEntry* entry = programme.entry_of(member.driver.key);
  const auto& cars = programme.round().venue.models;
  for (std::size_t car = 0; entry != nullptr && car < cars.size(); ++car) {
    if (printable(cars[car]->spec().name) == entry->car) {
      entrant.car = static_cast<std::uint8_t>(car);
    }
  }
  entrant.ballast_kg = programme.ballast_kg(entrant);
  return entrant;
}

std::vector<Entrant> line_up(const RoomSettings& settings, const Programme& programme,
                             const Membership& membership, Random& random) {
  std::vector<Entrant> entrants;
  entrants.reserve(settings.seats);
  for (const Identity& bot : settings.bots) {
    entrants.push_back(house_entrant(settings, programme, bot, entrants.size()));
  }
  for (const auto& [peer, member] : membership.members) {
    if (member.drives()) {
      entrants.push_back(entrant_of(programme, peer, member));
    }
  }
  for (std::size_t i = 0; entrants.size() < settings.fillers.size(); ++i) {
    entrants.push_back(
        house_entrant(settings, programme, settings.fillers[i], settings.bots.size() + i));
    entrants.back().yields = true;
  }
  std::ranges::sort(entrants, {}, [](const Entrant& entrant) { return entrant.driver.name; });
  if (settings.pace == Pace::realtime) {
    for (std::uint32_t i = 0; i < entrants.size(); ++i) {
      entrants[i].seed = random.next();
      std::swap(entrants[i], entrants[random.below(i + 1)]);
    }
  }
  programme.arrange(entrants);
  if (settings.pace == Pace::stepped) {
    // A seed goes with its slot, so that on a grid which has been set, names decide nothing.
    for (Entrant& entrant : entrants) {
      entrant.seed = random.next();
    }
  }
  return entrants;
}

}  // namespace chicane
