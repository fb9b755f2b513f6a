// Where every transport hands over its connections. Each must prove its key, and its room's
// password. From then on its messages become events for that room.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "server/base/take_all.hpp"
#include "server/net/connection_policy.hpp"
#include "server/registry/room_registry.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/net/room_name.hpp"

namespace chicane {

/// From the Challenge to the Join.
inline constexpr std::chrono::seconds join_limit{10};

/// Somebody who has proved a key.
struct JoinedClient {
  RoomId room{};
  std::string room_name;
  Identity driver;
  Address address;
};

/// Takes a line for the log, which may hold a client's text.
using LogSink = std::function<void(std::string_view line)>;

/// What a server that shares a database knows of the others. None of it may block.
struct JoinRouting {
  std::function<std::string()> own_id;
  std::function<bool(const RegisteredRoom&)> is_in_service;
  /// The answer goes to `Authenticator::conclude`, later.
  std::function<void(PeerId, const RoomName&)> look_up;
};

class Authenticator {
 public:
  /// The references outlive it.
  Authenticator(const RoomRegistry& rooms, const PublicKey& server_key, const Secret& secret,
                const ConnectionPolicy& policy, Outbox& outbox, LogSink log);

  void set_routing(JoinRouting routing) { routing_ = std::move(routing); }
  /// Without a redirect, the client's room is here or nowhere.
  void conclude(PeerId peer, const std::optional<message::Redirect>& redirect);

  /// Challenges a new connection. `binding` names it; see `join_statement`.
  PeerId open(ByteView binding, const Address& address, Instant now);
  void receive(PeerId peer, ByteView bytes);
  void move(PeerId peer, const Address& address);
  /// For a connection that has ended, however it did.
  void close(PeerId peer, client_event::Leave leave);

  /// Turns away those who take too long.
  void update(Instant now);
  Instant next_wake() const { return pending_.empty() ? never : pending_.begin()->second.deadline; }
  std::vector<ClientEvent> take_events() { return take_all(events_); }

  /// The oldest connection comes first.
  std::map<PeerId, JoinedClient> clients() const { return {clients_.begin(), clients_.end()}; }
  /// Sends away those whom the policy has come to ban.
  void expel_banned();
  /// Turns away all who have not joined yet.
  void shut();

 private:
  struct PendingClient {
    Bytes statement;  // What it must sign.
    Address address;
    Instant deadline;
    /// It has passed `check`, and its room is being looked up.
    std::optional<message::Join> join;
  };

  std::optional<message::Goodbye> ban_on(const PublicKey& key, const Address& address) const;
  std::optional<message::Goodbye> check(const PendingClient& pending,
                                        const message::Join& join) const;
  bool names_another_server(const RoomName& name) const;
  bool may_be_elsewhere(const message::Join& join) const;
  void take_join(PeerId peer, const message::Join& join);
  std::optional<message::Goodbye> admit(PeerId peer, const message::Join& join);
  void refuse(PeerId peer, const message::Goodbye& goodbye);

  const RoomRegistry* rooms_;
  PublicKey server_key_;
  Secret secret_;
  const ConnectionPolicy* policy_;
  Outbox* outbox_;
  LogSink log_;
  std::optional<JoinRouting> routing_;
  PeerId peers_ = 0;
  // The transports limit their number.
  std::map<PeerId, PendingClient> pending_;
  std::unordered_map<PeerId, JoinedClient> clients_;
  std::vector<ClientEvent> events_;
};

}  // namespace chicane
