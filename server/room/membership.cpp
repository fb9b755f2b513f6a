#include "server/room/membership.hpp"

#include <algorithm>

#include "shared/crypto/folded_name.hpp"

namespace chicane {
namespace {

template <class People>
std::optional<PeerId> peer_named(const People& people, std::string_view name) {
  for (const auto& [peer, person] : people) {
    if (answers_to(person.driver, name)) {
      return peer;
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
  const auto found =
      std::ranges::find(absentees, driver, [](auto& one) { return one.second.driver; });
  return found == absentees.end() ? std::nullopt : std::optional(found->first);
}

std::size_t Membership::spectators() const {
  return std::ranges::count_if(members, [](const auto& entry) { return entry.second.spectator; });
}

DriverCounts Membership::count_drivers(std::span<const PublicKey> expected) const {
  DriverCounts drivers{.missing = expected.size()};
  for (const auto& [peer, member] : members) {
    drivers.loaded += member.drives() ? 1 : 0;
    drivers.waiting += member.drives() && member.waiting ? 1 : 0;
    drivers.missing -= member.drives() ? std::ranges::count(expected, member.driver.key) : 0;
    drivers.reloading += !member.spectator && member.arrived && !member.loaded ? 1 : 0;
  }
  return drivers;
}

}  // namespace chicane
