#include "server/net/authenticator.hpp"

#include <algorithm>

#include "shared/crypto/keys.hpp"

namespace chicane {
namespace {

std::optional<message::Goodbye> check_password(std::string_view password, ByteView statement,
                                               ByteView proof) {
  if (password.empty() || is_same_secret(proof, prove_password(password, statement))) {
    return std::nullopt;
  }
  return {{Farewell::wrong_password,
           proof.empty() ? "the room needs a password" : "the password is wrong"}};
}

}  // namespace

Authenticator::Authenticator(const RoomRegistry& rooms, const PublicKey& server_key,
                             const Secret& secret, const ConnectionPolicy& policy, Outbox& outbox,
                             LogSink log)
    : rooms_(&rooms),
      server_key_(server_key),
      secret_(secret),
      policy_(&policy),
      outbox_(&outbox),
      log_(std::move(log)) {}

PeerId Authenticator::open(ByteView binding, const Address& address, Instant now) {
  const PeerId peer = ++peers_;
  const message::Challenge challenge{.server_key = server_key_,
                                     .nonce = derive_from(secret_, "nonce", to_little_endian(peer)),
                                     .server_id = routing_ ? routing_->own_id() : ""};
  pending_[peer] = {join_statement(challenge, binding), address, now + join_limit};
  outbox_->send(peer, challenge);
  return peer;
}

std::optional<message::Goodbye> Authenticator::ban_on(const PublicKey& key,
                                                      const Address& address) const {
  if (policy_->bans.keys.contains(key)) {
    return {{Farewell::banned, "this key is banned from the server"}};
  }
  if (policy_->bans.origins.contains(origin_of(address))) {
    return {{Farewell::banned, "this address is banned from the server"}};
  }
  return std::nullopt;
}

std::optional<message::Goodbye> Authenticator::check(const PendingClient& pending,
                                                     const message::Join& join) const {
  if (join.version != protocol_version) {
    return {{Farewell::wrong_version, version_mismatch(protocol_version, join.version).message}};
  }
  if (!is_signed_by(join.driver.key, join_purpose, pending.statement, join.signature)) {
    return {{Farewell::bad_signature, "the signature is not that of the driver's key"}};
  }
  if (const Status name = check_name(join.driver.name); !name) {
    return {{Farewell::bad_name, name.error().message}};
  }
  return ban_on(join.driver.key, pending.address);
}

bool Authenticator::names_another_server(const RoomName& name) const {
  return !name.server.empty() && (!routing_ || name.server != routing_->own_id());
}

bool Authenticator::may_be_elsewhere(const message::Join& join) const {
  const RoomName name = RoomName::parse(join.room);
  if (!routing_ || !name.server.empty()) {
    return routing_ && names_another_server(name);
  }
  const std::shared_ptr<const RoomList> list = rooms_->get();
  const RegisteredRoom* room = list->find_or_first(name.room);
  if (room == nullptr || routing_->is_in_service(*room)) {
    return room == nullptr;
  }
  // Whoever may still have a car here is no newcomer.
  const std::shared_ptr<const RoomStatus> status = room->status->get();
  const message::Roster& roster = status->view.roster;
  return !roster.under_way ||
         std::ranges::count(roster.lines, join.driver.name, &RosterLine::name) == 0;
}

void Authenticator::take_join(PeerId peer, const message::Join& join) {
  PendingClient& pending = pending_.at(peer);
  std::optional<message::Goodbye> refusal = check(pending, join);
  if (!refusal && routing_ && may_be_elsewhere(join)) {
    pending.join = join;
    routing_->look_up(peer, RoomName::parse(join.room));
    return;
  }
  refusal = refusal ? refusal : admit(peer, join);
  if (refusal) {
    refuse(peer, *refusal);
  }
}

void Authenticator::conclude(PeerId peer, const std::optional<message::Redirect>& redirect) {
  const auto pending = pending_.find(peer);
  const std::optional<message::Join> join =
      pending == pending_.end() ? std::nullopt : pending->second.join;
  if (!join) {
    return;
  }
  if (redirect) {
    const std::string text =
        fmt::format("the room is on another server; join {}/{}", redirect->address, redirect->room);
    outbox_->dismiss(peer, {Farewell::no_such_room, text, redirect});
    pending_.erase(peer);
    return;
  }
  // It may have been banned meanwhile.
  std::optional<message::Goodbye> refusal = ban_on(join->driver.key, pending->second.address);
  refusal = refusal ? refusal : admit(peer, *join);
  if (refusal) {
    refuse(peer, *refusal);
  }
}

std::optional<message::Goodbye> Authenticator::admit(PeerId peer, const message::Join& join) {
  const PendingClient& pending = pending_.at(peer);
  const RoomName name = RoomName::parse(join.room);
  if (names_another_server(name)) {
    return {{Farewell::no_such_room, "there is no such room; no running server has that id"}};
  }
  const std::shared_ptr<const RoomList> list = rooms_->get();
  if (list->rooms.empty()) {
    return {{Farewell::no_such_room, routing_ && !name.room.empty()
                                         ? "there is no such room on any server"
                                         : "this server has no room"}};
  }
  const RegisteredRoom* room = list->find_or_first(name.room);
  if (room == nullptr) {
    return {{Farewell::no_such_room, fmt::format("there is no such room; expected '{}'{}",
                                                 list->rooms.front().settings().name,
                                                 list->rooms.size() > 1 ? " or another" : "")}};
  }
  const std::string& password = room->settings().password;
  if (auto refusal = check_password(password, pending.statement, join.password_proof)) {
    return refusal;
  }
  const std::string origin = format_origin(pending.address);
  events_.push_back(
      {room->id, peer,
       client_event::Admit{join.driver, join.spectator, origin, password, join.features}});
  clients_[peer] = {room->id, room->settings().name, join.driver, pending.address};
  pending_.erase(peer);
  return std::nullopt;
}

void Authenticator::receive(PeerId peer, ByteView bytes) {
  Result<Message> message = decode_message(bytes);
  if (const auto client = clients_.find(peer); client != clients_.end()) {
    const RoomId room = client->second.room;
    if (message) {
      events_.push_back({room, peer, client_event::Deliver{*std::move(message)}});
    } else {
      const std::string text = "the server got " + message.error().message;
      events_.push_back({room, peer, client_event::Dismiss{{Farewell::bad_message, text}}});
    }
  } else if (pending_.contains(peer)) {
    const auto* join = message ? std::get_if<message::Join>(&*message) : nullptr;
    if (pending_.at(peer).join) {
      refuse(peer, {Farewell::bad_message, "the server has yet to answer the Join"});
    } else if (join == nullptr) {
      refuse(peer, {Farewell::bad_message, "the server expected a Join"});
    } else {
      take_join(peer, *join);
    }
  }
}

void Authenticator::refuse(PeerId peer, const message::Goodbye& goodbye) {
  log_(fmt::format("refused a driver from {}: {}", format_origin(pending_.at(peer).address),
                   goodbye.text));
  outbox_->dismiss(peer, goodbye);
  pending_.erase(peer);
}

void Authenticator::move(PeerId peer, const Address& address) {
  if (const auto client = clients_.find(peer); client != clients_.end()) {
    client->second.address = address;
  } else if (const auto pending = pending_.find(peer); pending != pending_.end()) {
    pending->second.address = address;
  }
}

void Authenticator::close(PeerId peer, client_event::Leave leave) {
  pending_.erase(peer);
  if (const auto client = clients_.extract(peer)) {
    events_.push_back({client.mapped().room, peer, std::move(leave)});
  }
}

// The oldest pending client comes first.
void Authenticator::update(Instant now) {
  while (!pending_.empty() && now >= pending_.begin()->second.deadline) {
    refuse(pending_.begin()->first,
           {Farewell::silent, fmt::format("no Join in {} s", join_limit.count())});
  }
}

void Authenticator::expel_banned() {
  for (const auto& [peer, client] : clients_) {
    if (const std::optional<message::Goodbye> ban = ban_on(client.driver.key, client.address)) {
      events_.push_back({client.room, peer, client_event::Dismiss{*ban}});
    }
  }
}

void Authenticator::shut() {
  while (!pending_.empty()) {
    refuse(pending_.begin()->first, {Farewell::shutdown, "the server is stopping"});
  }
}

}  // namespace chicane
