#include "server/room/line_up.hpp"

#include <algorithm>

namespace chicane {
namespace {

/// The house drivers take the room's cars in turn.
std::uint8_t house_car(const RoomSettings& settings, std::size_t number) {
  return static_cast<std::uint8_t>(number % settings.cars.size());
}

Entrant house_entrant(const RoomSettings& settings, const Round& round, const Identity& driver,
                      std::size_t number) {
  const std::uint8_t car = house_car(settings, number);
  return {
      .driver = driver, .car = car, .plan = round.plans[car].get(), .skill = settings.bot_skill};
}

}  // namespace

Entrant entrant_of(PeerId peer, const Member& member) {
  return {.driver = member.driver, .car = member.car, .peer = peer};
}

std::vector<Entrant> line_up(const RoomSettings& settings, const Programme& programme,
                             const Membership& membership, Random& random) {
  std::vector<Entrant> entrants;
  entrants.reserve(settings.seats);
  for (const Identity& bot : settings.bots) {
    entrants.push_back(house_entrant(settings, programme.round(), bot, entrants.size()));
  }
  for (const auto& [peer, member] : membership.members) {
    if (member.drives()) {
      entrants.push_back(entrant_of(peer, member));
    }
  }
  for (std::size_t i = 0; entrants.size() < settings.fillers.size(); ++i) {
    entrants.push_back(
        house_entrant(settings, programme.round(), settings.fillers[i], settings.bots.size() + i));
    entrants.back().yields = true;
  }
  std::ranges::sort(entrants, {}, [](const Entrant& entrant) { return entrant.driver.name; });
  for (std::uint32_t i = 0; i < entrants.size(); ++i) {
    entrants[i].seed = random.next();
    if (settings.pace == Pace::realtime) {
      std::swap(entrants[i], entrants[random.below(i + 1)]);
    }
  }
  programme.arrange(entrants);
  return entrants;
}

std::vector<RosterLine> roster_lines(const RoomSettings& settings, const Membership& membership,
                                     std::vector<RosterLine> of_session) {
  std::vector<RosterLine> lines = std::move(of_session);
  const auto line_of = [&](const Identity& driver, std::uint8_t car) -> RosterLine& {
    RosterLine* found = nullptr;  // The one that is driving, or else the last.
    for (RosterLine& line : lines) {
      found = line.name == driver.name && (found == nullptr || !found->here) ? &line : found;
    }
    return found != nullptr ? *found : lines.emplace_back(RosterLine{driver.name, driver.bot, car});
  };
  for (std::size_t i = 0; i < settings.bots.size(); ++i) {
    line_of(settings.bots[i], house_car(settings, i));
  }
  for (const auto& [peer, absentee] : membership.absentees) {
    line_of(absentee.driver, 0).here = false;
  }
  for (const auto& [peer, member] : membership.members) {
    if (!member.spectator) {
      RosterLine& line = line_of(member.driver, member.car);
      line.here = true;
      line.waiting = member.waiting || !member.loaded;
    }
  }
  return lines;
}

}  // namespace chicane
