// The client's side of the lockstep protocol, from the Challenge to the Goodbye. Messages and the
// time go in, and messages come out; it knows nothing of their transport.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/lockstep/client_chat.hpp"
#include "client/lockstep/client_heat.hpp"
#include "client/lockstep/reconnect_policy.hpp"

namespace chicane {

struct JoinRequest {
  std::string room;  // Empty for the server's first.
  Identity driver;
  /// Signs with the driver's key, as `KeyPair::sign` does.
  std::function<Signature(std::string_view purpose, ByteView message)> sign;
  /// As the function `prove_password` does. Empty without a password.
  std::function<Bytes(ByteView statement)> prove_password;
  /// The transport joins no server that cannot prove this key.
  std::optional<PublicKey> server_key;
  bool spectator = false;
  /// One of the room's cars: the one like this model, or else of this name, or else the first.
  std::shared_ptr<const CarModel> car;
  std::string car_name;
  /// Asks a room that waits for its drivers to be ready not to start yet.
  bool waiting = false;
  /// The client is done at the end of the first race that it drives in.
  bool leaves_after_race = false;
  // See `ReconnectPolicy`.
  bool persistent = false;
  std::chrono::seconds reconnect_limit = default_reconnect_limit;
  /// The transport calls `take_redirect`. Otherwise a redirect is a refusal like any other.
  bool follows_redirects = false;
  /// A client that takes chat should call `take_chat_lines`.
  ClientFeatures features{.pause = true, .revision = newest_physics_revision};
};

struct Outgoing {
  SharedBytes message;
  Delivery delivery = Delivery::reliable;
};

/// What a client's own simulation has come to.
struct ClientTally {
  std::uint32_t heats = 0;  // That it has driven in or watched.
  // Of the last heat.
  std::uint32_t laps = 0;
  Tick ticks = 0;
  std::uint64_t final_hash = 0;
  // Of all.
  std::uint64_t inputs = 0;
  std::uint64_t late_inputs = 0;
  std::uint64_t hash_mismatches = 0;
  std::uint64_t snapshots = 0;
  Corrections corrections;
};

enum class ClientState : std::uint8_t {
  /// For the first time, or again.
  joining,
  /// In the room, between heats.
  waiting,
  driving,
  watching,
  // The rest are ends.
  /// The server finished or stopped, or the client left.
  done,
  /// It was refused or dropped, or the server broke the protocol.
  failed,
};

class LockstepClient {
 public:
  explicit LockstepClient(JoinRequest request)
      : request_(std::move(request)), reconnect_(request_.persistent, request_.reconnect_limit) {}

  /// Names the connection, before its Challenge is received; see `join_statement`.
  void bind(const Bytes& binding) { binding_ = binding; }

  void receive(ByteView bytes, Instant now);
  /// For an end that does not come from the server's messages. With no error, it is by choice.
  void end(std::optional<Error> error);

  /// One of the venue's cars, from the next heat on.
  void choose_car(std::uint8_t car);
  std::uint8_t car() const { return ready_.car; }
  void set_waiting(bool waiting);
  /// For a spectator of a time trial, where each driver has a heat of its own.
  void follow(std::string driver);

  /// Whether the server has shown, on this connection, that it has a chat. Each connection's lines
  /// begin with the room's latest, so they replace those of the one before.
  bool has_chat() const { return chat_.is_open(); }
  std::vector<ChatLine> take_chat_lines() { return chat_.take_lines(); }
  /// The line comes back with the others, or else the server's reason for refusing it does.
  Status say(std::string_view text);

  /// The transport has lost its connection, or could not make one. The client ends, or waits to
  /// join again.
  void disconnect(const Disconnect& disconnect, Instant now);
  /// While this is false, the transport must close its connection.
  bool wants_connection() const { return !has_ended() && !reconnect_.is_waiting() && !redirect_; }
  /// When this returns true, the transport must open a new connection.
  bool start_reconnect(Instant now) { return !has_ended() && reconnect_.start_attempt(now); }
  /// When this gives one, the transport must open a new connection, to that server.
  std::optional<message::Redirect> take_redirect() { return std::exchange(redirect_, {}); }
  LinkState link() const { return reconnect_.link(); }

  /// Call it after anything else, and at `next_wake`.
  std::vector<Outgoing> take_outgoing(Instant now);
  Instant next_wake(Instant now) const;

  ClientState state() const { return state_; }
  bool has_ended() const { return state_ >= ClientState::done; }
  bool is_in_heat() const {
    return state_ == ClientState::driving || state_ == ClientState::watching;
  }
  /// Why it failed.
  const Error& error() const { return error_; }
  const Identity& driver() const { return request_.driver; }

  /// The track and the cars, once the server has sent them. They may change between heats.
  const std::optional<Venue>& venue() const { return venue_; }
  /// Who is in the room; empty until this connection has told. Its names are other people's text.
  const message::Roster& roster() const { return roster_; }
  /// Of the entries of the latest session, also once it has ended.
  std::span<const EntryOwner> owners() const { return owners_; }
  /// From the first heat on.
  ClientHeat& heat();
  ClientTally tally() const;
  /// The newest desync that is over, once: the world has been repaired, or its heat has ended.
  std::optional<Desync> take_desync() { return std::exchange(desync_, {}); }

 private:
  Status handle(const message::Challenge& challenge, Instant now);
  Status handle(const message::Welcome& welcome, Instant now);
  Status handle(const message::Roster& roster, Instant now);
  Status handle(const message::Start& start, Instant now);
  Status handle(const message::Frames& frames, Instant now);
  Status handle(const message::Snapshot& snapshot, Instant now);
  Status handle(const message::End& end, Instant now);
  Status handle(const message::Goodbye& goodbye, Instant now);
  Status handle(const message::Pause& pause, Instant now);
  Status handle(const message::Chat& chat, Instant now);
  template <class ClientMessage>
  Status handle(const ClientMessage& message, Instant now);

  Status start_heat(const message::Start& start, Instant now);
  void send_ready();
  void close_desync(ByteView evidence);

  /// A heat under way, until its Snapshot comes.
  struct PendingHeat {
    message::Start start;
    std::optional<Instant> paused_until;
  };

  JoinRequest request_;
  ReconnectPolicy reconnect_;
  Bytes binding_;
  ClientState state_ = ClientState::joining;
  bool challenged_ = false;
  std::string server_id_;  // From this connection's Challenge.
  std::optional<message::Redirect> redirect_;
  Error error_;
  std::optional<Venue> venue_;
  message::Ready ready_;
  message::Roster roster_;
  std::vector<EntryOwner> owners_;
  ClientChat chat_;
  std::optional<PendingHeat> pending_heat_;
  std::optional<ClientHeat> heat_;
  std::optional<Desync> desync_;
  ClientTally earlier_;  // All but what `heat_` counts.
  std::vector<Outgoing> outgoing_;
};

}  // namespace chicane
