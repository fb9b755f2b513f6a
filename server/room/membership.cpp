#include "server/room/membership.hpp"

#include <algorithm>

#include "server/base/folded_name.hpp"

namespace chicane {
namespace {

template <class People>
std::optional<PeerId> peer_named(const People& people, std::string_view name) {
  for (const auto& [peer, person] : people) {
    if (person.driver.name == name) {
      return peer;
    }
  }
  return std::nullopt;
}

std::optional<message::Goodbye> clash_with(std::span<const Identity> others,
                                           const Identity& driver) {
  const std::string folded = folded_name(driver.name);
  for (const Identity& other : others) {
    if (other.name == driver.name) {
      return {{Farewell::name_taken, fmt::format("the name '{}' is taken", driver.name)}};
    }
    if (folded_name(other.name) == folded) {
      return {{Farewell::name_taken,
               fmt::format("the name '{}' is taken: it looks like '{}'", driver.name, other.name)}};
    }
    if (other.key == driver.key) {
      return {{Farewell::key_in_use, fmt::format("this key is here already, as '{}'", other.name)}};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<PeerId> Membership::member_named(std::string_view name) const {
  return peer_named(members, name);
}

std::optional<PeerId> Membership::absentee_named(std::string_view name) const {
  return peer_named(absentees, name);
}

std::optional<PeerId> Membership::former_peer_of(const Identity& driver) const {
  const std::optional<PeerId> peer = absentee_named(driver.name);
  return peer && absentees.at(*peer).driver == driver ? peer : std::nullopt;
}

std::size_t Membership::spectators() const {
  return std::ranges::count_if(members, [](const auto& entry) { return entry.second.spectator; });
}

Turnout Membership::turnout() const {
  Turnout turnout;
  for (const auto& [peer, member] : members) {
    turnout.loaded += member.drives() ? 1 : 0;
    turnout.waiting += member.drives() && member.waiting ? 1 : 0;
    turnout.reloading += !member.spectator && member.arrived && !member.loaded ? 1 : 0;
  }
  return turnout;
}

std::optional<message::Goodbye> Membership::objection_to(const Identity& driver, bool spectator,
                                                         const RoomSettings& settings) const {
  if (driver.bot && !spectator && !settings.admits_bots) {
    return {{Farewell::no_bots, "this room does not take bots"}};
  }
  std::vector<Identity> present = settings.bots;
  for (const auto& [peer, member] : members) {
    present.push_back(member.driver);
  }
  for (const auto& [peer, absentee] : absentees) {
    const bool returns = !spectator && absentee.driver == driver;
    if (!returns && std::ranges::count(present, absentee.driver) == 0) {
      present.push_back(absentee.driver);
    }
  }
  for (const auto& others : {std::span<const Identity>(present), std::span(settings.fillers)}) {
    if (std::optional<message::Goodbye> clash = clash_with(others, driver)) {
      return clash;
    }
  }
  if (spectator && spectators() >= max_spectators) {
    return {
        {Farewell::room_full, fmt::format("the room is full, with {} spectators", max_spectators)}};
  }
  const std::uint32_t capacity = capacity_of(settings);
  if (!spectator && present.size() - spectators() >= capacity) {
    return {{Farewell::room_full, fmt::format("the room is full, with {} drivers", capacity)}};
  }
  return std::nullopt;
}

}  // namespace chicane
