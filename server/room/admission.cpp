#include "server/room/admission.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "shared/base/format.hpp"
#include "shared/crypto/folded_name.hpp"

namespace chicane {
namespace {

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

std::optional<message::Goodbye> version_refusal(const ClientFeatures& features,
                                                const RoomSettings& settings) {
  if (features.revision >= revision_of(settings)) {
    return std::nullopt;
  }
  return {
      {Farewell::wrong_version,
       fmt::format("this room has fuel, tyre wear, rain, pit stops, flags or ballast, which need "
                   "physics revision {}. This program has revision {}, so update Chicane",
                   revision_of(settings), features.revision)}};
}

/// Why there is no place for this driver or spectator beside the others.
std::optional<message::Goodbye> refusal_among(const Membership& others, const Identity& driver,
                                              bool spectator, const RoomSettings& settings) {
  if (driver.bot && !spectator && !settings.admits_bots) {
    return {{Farewell::no_bots, "this room does not take bots"}};
  }
  std::vector<Identity> present = settings.bots;
  for (const auto& [peer, member] : others.members) {
    present.push_back(member.driver);
  }
  for (const auto& [peer, absentee] : others.absentees) {
    const bool returns = !spectator && absentee.driver == driver;
    if (!returns && std::ranges::count(present, absentee.driver) == 0) {
      present.push_back(absentee.driver);
    }
  }
  for (const auto& taken : {std::span<const Identity>(present), std::span(settings.fillers)}) {
    if (std::optional<message::Goodbye> clash = clash_with(taken, driver)) {
      return clash;
    }
  }
  if (spectator && others.spectators() >= max_spectators) {
    return {
        {Farewell::room_full, fmt::format("the room is full, with {} spectators", max_spectators)}};
  }
  const std::uint32_t capacity = capacity_of(settings);
  if (!spectator && present.size() - others.spectators() >= capacity) {
    return {{Farewell::room_full, fmt::format("the room is full, with {} drivers", capacity)}};
  }
  return std::nullopt;
}

}  // namespace

/// A driver may be back before the server has given up on its last connection. But a stepped heat
/// cannot hand a car over, and a spectator must not take one away.
std::optional<PeerId> Admission::peer_displaced_by(const client_event::Admit& client) const {
  const std::optional<PeerId> peer = room_->membership.member_named(client.driver.name);
  if (!peer || room_->settings().pace != Pace::realtime) {
    return std::nullopt;
  }
  const Member& member = room_->membership.members.at(*peer);
  const bool yields = member.driver == client.driver && (member.spectator || !client.spectator);
  return yields ? peer : std::nullopt;
}

/// An entrant drives under the name of its entry. A car that it has left behind keeps the old one.
std::string Admission::name_for(const Identity& driver, bool spectator) const {
  const RoomEntry* entry = room_->programme.entry_of(driver.key);
  if (entry == nullptr || spectator) {
    return driver.name;
  }
  for (const auto& [peer, absentee] : room_->membership.absentees) {
    if (absentee.driver.key == driver.key) {
      return absentee.driver.name;
    }
  }
  return entry->name;
}

std::optional<message::Goodbye> Admission::season_refusal(const Identity& driver,
                                                          bool spectator) const {
  const Programme& programme = room_->programme;
  // A program would wait for ever, and has no use for the final table.
  if (driver.bot && programme.season_hold() == SeasonHold::finished) {
    return {{Farewell::finished, "the championship is over"}};
  }
  if (room_->settings().entrants_only && !spectator && programme.entry_of(driver.key) == nullptr) {
    return {{Farewell::other,
             "only drivers on the entry list may drive here; sign up on the championship's page"}};
  }
  const std::string folded = folded_name(driver.name);
  for (const RoomEntry& entry : programme.entries()) {
    if (entry.key != driver.key && entry.folded_name == folded) {
      return {{Farewell::name_taken,
               fmt::format("the name '{}' is on the entry list, for another key", entry.name)}};
    }
  }
  return std::nullopt;
}

std::optional<message::Goodbye> Admission::refusal_of_latecomer() const {
  if (room_->drain.is_on()) {
    return {{Farewell::busy, "the server is being retired, and takes no new driver"}};
  }
  if (room_->session && room_->settings().once && room_->programme.is_last_session()) {
    return {{Farewell::in_progress, "the server's only session has already started"}};
  }
  return std::nullopt;
}

std::optional<message::Goodbye> Admission::storage_refusal(const std::string& origin) const {
  const RoomObserver& observer = room_->context.observer;
  const Status disk = observer.check_disk();
  const Status affordable = disk ? observer.check_origin(origin) : disk;
  if (affordable) {
    return std::nullopt;
  }
  return {{Farewell::busy, affordable.error().message}};
}

std::optional<message::Goodbye> Admission::refusal_of(const client_event::Admit& client) const {
  // The driver of a suspended session must keep trying.
  if (room_->closed && room_->membership.former_peer_of(client.driver)) {
    return {{Farewell::busy, "the server is stopping"}};
  }
  if (room_->closed) {
    return {{Farewell::shutdown, "the room has closed"}};
  }
  if (auto refusal = version_refusal(client.features, room_->settings())) {
    return refusal;
  }
  Membership others = room_->membership;
  bool has_car = others.former_peer_of(client.driver).has_value();
  if (const std::optional<PeerId> displaced = peer_displaced_by(client)) {
    others.members.erase(*displaced);
    has_car = has_car || room_->has_live_car(*displaced);
  }
  const bool needs_car = !client.spectator && !has_car;
  if (auto refusal = needs_car ? refusal_of_latecomer() : std::nullopt) {
    return refusal;
  }
  if (auto refusal = has_car ? std::nullopt : season_refusal(client.driver, client.spectator)) {
    return refusal;
  }
  if (auto refusal = refusal_among(others, client.driver, client.spectator, room_->settings())) {
    return refusal;
  }
  return needs_car ? storage_refusal(client.origin) : std::nullopt;
}

void Admission::admit(PeerId peer, client_event::Admit client, Instant now) {
  client.driver.name = name_for(client.driver, client.spectator);
  Outbox& outbox = room_->context.outbox;
  if (const std::optional<message::Goodbye> refusal = refusal_of(client)) {
    room_->log("refused a driver from {}: {}", client.origin, refusal->text);
    outbox.dismiss(peer, *refusal);
    return;
  }
  if (const std::optional<PeerId> displaced = peer_displaced_by(client)) {
    const message::Goodbye goodbye{Farewell::key_in_use, "this driver has joined again"};
    room_->disconnect(*displaced, goodbye.text, now);
    outbox.dismiss(*displaced, goodbye);
  }
  room_->log("{} connects from {} with key {}", client.driver.name, client.origin,
             format_hex(client.driver.key));
  CHICANE_ASSERT(!room_->membership.members.contains(peer));
  room_->membership.members[peer] = {.driver = client.driver,
                                     .origin = client.origin,
                                     .password = client.password,
                                     .spectator = client.spectator,
                                     .features = client.features,
                                     .awaited_since = now};
  outbox.send(peer, room_->programme.round().welcome);
}

bool Admission::dismiss_unaffordable() {
  const Membership before = room_->membership;
  for (const auto& [peer, member] : before.members) {
    if (const auto refusal = member.spectator ? std::nullopt : storage_refusal(member.origin)) {
      room_->dismiss(peer, *refusal);
    }
  }
  return room_->membership.members.size() < before.members.size();
}

// Those who came first keep their places.
void Admission::dismiss_ineligible() {
  const RoomSettings& settings = room_->settings();
  const Membership before = room_->membership;
  Membership kept;
  for (auto [peer, member] : before.members) {
    member.driver.name = name_for(member.driver, member.spectator);
    if (!settings.password.empty() && member.password != settings.password) {
      room_->dismiss(peer, {Farewell::wrong_password, "the room has a new password"});
    } else if (const auto outdated = version_refusal(member.features, settings)) {
      room_->dismiss(peer, *outdated);
    } else if (const auto unlisted = season_refusal(member.driver, member.spectator)) {
      room_->dismiss(peer, *unlisted);
    } else if (const auto refusal =
                   refusal_among(kept, member.driver, member.spectator, settings)) {
      room_->dismiss(peer, *refusal);
    } else {
      room_->membership.members[peer] = kept.members[peer] = member;
    }
  }
}

}  // namespace chicane
