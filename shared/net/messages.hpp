// The lockstep messages as plain data. schemas/messages.fbs describes their fields, and
// docs/protocol.md their order.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "shared/crypto/identity.hpp"
#include "shared/net/transport.hpp"
#include "shared/race/classification.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

/// A Frames message holds at most this many, so that a client gets 60 messages a second.
inline constexpr Tick frames_per_message = 4;
/// An input stamped further than this ahead of the server's tick is not taken yet.
inline constexpr Tick max_lead_ticks = ticks_per_second;
/// A second's worth at 60 Hz.
inline constexpr std::size_t max_inputs_per_message = 60;
/// So many still fit a datagram if each has a pit request.
inline constexpr std::size_t max_inputs_with_pit_requests = 52;
/// In real time, the car of a driver whose connection is lost waits this long for its return.
inline constexpr std::chrono::seconds return_limit{30};
/// A client that has not loaded its track after this long is dropped.
inline constexpr std::chrono::seconds loading_limit{60};
inline constexpr std::chrono::seconds heartbeat_period{1};

enum class Pace : std::uint8_t {
  /// Frames are sealed by the clock, with whatever has arrived.
  realtime,
  /// Frames are sealed as soon as every driver has answered.
  stepped,
};

constexpr std::string_view name_of(Pace pace) {
  return pace == Pace::realtime ? "realtime" : "stepped";
}

enum class Farewell : std::uint8_t {
  finished,
  shutdown,
  wrong_version,
  bad_signature,
  bad_name,
  no_such_room,
  wrong_password,
  banned,
  room_full,
  name_taken,
  key_in_use,
  in_progress,
  silent,
  bad_message,
  no_bots,
  kicked,
  busy,
  /// Also what a reason from a later version is read as.
  other,
};

/// What keeps the next session from starting.
enum class Hold : std::uint8_t { none, drivers, ready, admin };

/// A line for each seat, for each driver without one, and for some who have left.
inline constexpr std::size_t max_roster_lines = std::size_t{4} * max_seats;

struct RosterLine {
  std::string name;
  bool bot = false;
  std::uint8_t car = 0;
  std::optional<std::uint32_t> entry;
  std::optional<std::uint32_t> seat;
  bool here = true;
  bool waiting = false;
  std::optional<Microseconds> best_lap_us;
  std::optional<EntryOwner> owner;

  bool operator==(const RosterLine&) const = default;
};

/// What a client can take beyond the first release.
struct ClientFeatures {
  bool chat = false;
  bool pause = false;
  bool heartbeat = false;
  std::uint32_t revision = base_physics_revision;  // The newest that it can simulate.

  bool operator==(const ClientFeatures&) const = default;
};

inline constexpr std::size_t max_chat_bytes = 200;
/// So many of the longest fit a datagram.
inline constexpr std::size_t max_chat_lines_per_message = 3;

enum class Speaker : std::uint8_t { driver, race_control, server };

struct ChatLine {
  Speaker speaker = Speaker::driver;
  std::string name;
  std::string text;

  bool operator==(const ChatLine&) const = default;
};

struct StampedInput {
  Tick tick = 0;
  std::uint16_t ticks = 1;
  Input input;

  bool operator==(const StampedInput&) const = default;
};

struct InputReceipt {
  Tick received_before = 0;
  std::int16_t margin_ticks = 0;
  std::uint32_t late_inputs = 0;

  bool operator==(const InputReceipt&) const = default;
};

namespace message {

struct Challenge {
  std::uint16_t version = protocol_version;
  std::uint32_t revision = base_physics_revision;
  PublicKey server_key{};
  std::array<std::uint8_t, 32> nonce{};
  std::string server_id;  // Empty unless the server shares a database.

  bool operator==(const Challenge&) const = default;
};

struct Join {
  std::uint16_t version = protocol_version;
  std::string room;
  Identity driver;
  Signature signature{};
  Bytes password_proof;
  bool spectator = false;
  ClientFeatures features;

  bool operator==(const Join&) const = default;
};

struct Welcome {
  std::uint32_t round = 0;
  Bytes track;
  std::vector<Bytes> cars;

  bool operator==(const Welcome&) const = default;
};

struct Ready {
  std::uint32_t round = 0;
  std::uint8_t car = 0;
  bool waiting = false;
  std::string follows;

  bool operator==(const Ready&) const = default;
};

struct Roster {
  std::string room;
  Mode mode = Mode::race;
  SessionKind session = SessionKind::race;
  bool under_way = false;
  Hold hold = Hold::none;
  std::uint16_t spectators = 0;
  std::vector<RosterLine> lines;

  bool operator==(const Roster&) const = default;
};

struct Start {
  std::uint32_t heat = 0;
  std::uint32_t seat = 0;
  Pace pace = Pace::realtime;
  std::uint64_t driver_seed = 0;
  HeatSetup setup;
  bool spectator = false;
  bool under_way = false;
  std::string driver;

  bool operator==(const Start&) const = default;
};

struct Inputs {
  std::uint32_t heat = 0;
  std::vector<StampedInput> inputs;
  Tick confirmed = 0;

  bool operator==(const Inputs&) const = default;
};

struct Frames {
  Bytes frames;
  std::uint64_t hash = 0;
  InputReceipt receipt;

  bool operator==(const Frames&) const = default;
};

struct Resync {
  std::uint32_t heat = 0;
  Tick agreed = 0;
  std::vector<std::uint64_t> hashes;

  bool operator==(const Resync&) const = default;
};

struct Snapshot {
  SavedHeat heat;
  Bytes inputs;
  Bytes evidence;

  bool operator==(const Snapshot&) const = default;
};

struct End {
  bool operator==(const End&) const = default;
};

/// Where to join instead.
struct Redirect {
  std::string address;  // HOST:PORT
  std::string room;
  PublicKey server_key{};

  bool operator==(const Redirect&) const = default;
};

struct Goodbye {
  Farewell reason = Farewell::finished;
  std::string text;
  std::optional<Redirect> redirect;

  bool operator==(const Goodbye&) const = default;
};

struct Pause {
  std::optional<std::chrono::milliseconds> countdown;

  bool operator==(const Pause&) const = default;
};

struct Chat {
  std::uint32_t first = 0;
  std::vector<ChatLine> lines;

  bool operator==(const Chat&) const = default;
};

struct ChatReceipt {
  std::uint32_t next = 0;

  bool operator==(const ChatReceipt&) const = default;
};

struct Say {
  std::string text;

  bool operator==(const Say&) const = default;
};

struct Heartbeat {
  bool operator==(const Heartbeat&) const = default;
};

}  // namespace message

using Message =
    std::variant<message::Challenge, message::Join, message::Welcome, message::Ready,
                 message::Start, message::Inputs, message::Frames, message::Resync,
                 message::Snapshot, message::End, message::Goodbye, message::Roster, message::Pause,
                 message::Chat, message::ChatReceipt, message::Say, message::Heartbeat>;

SharedBytes encode_message(const Message& message);

/// Takes bytes from outside. Sizes, enumerations and inputs come out valid; a name, a setup, and
/// the bytes of a track, a car or frames are left to their own checks.
Result<Message> decode_message(ByteView bytes);

/// For `classify`. An entry that the roster does not list is its driver's only one.
std::vector<EntryOwner> owners_in(const message::Roster& roster);

inline constexpr std::string_view join_purpose = "chicane join 1";

/// What a driver signs to join. The transport supplies `binding`, which names the connection, so
/// that the signature is of no use on another.
Bytes join_statement(const message::Challenge& challenge, ByteView binding);

/// The binding of a WebSocket, from the origin of the page that opened it.
Bytes websocket_binding(std::string_view page_origin);

}  // namespace chicane
