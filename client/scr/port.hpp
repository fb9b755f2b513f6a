// The conversation on one SCR port, with the bot of one car. Datagrams and the time go in, and
// datagrams come out. A local race and a seat on a server both drive their cars through this.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/scr/instruments.hpp"
#include "shared/net/transport.hpp"
#include "shared/net/udp/address.hpp"

namespace chicane {

struct ScrDatagram {
  Address to;
  Bytes bytes;
};

class ScrPort {
 public:
  /// A bot that is awaited for `patience`, which may be `never`, is dropped.
  explicit ScrPort(Instant patience) : patience_(patience) {}

  void receive(const Address& from, ByteView datagram, Instant now);
  std::vector<ScrDatagram> take_outgoing();
  /// Lines for the user. Each kind of trouble is told once.
  std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

  /// Whether a bot has said hello, since the last restart.
  bool has_bot() const { return state_ == State::connected; }
  bool is_closed() const { return state_ == State::closed; }

  /// Forgets the last heat's distance and action.
  void begin_heat();
  /// Sends the sensors and awaits an action, if there are a bot and a car, and SCR's countdown has
  /// begun.
  void show(const ScrView& view, Instant now);
  /// The newest action, or the brakes if the bot has fallen silent.
  Input input(const ScrView& view, Instant now) const;

  /// Whether the bot has asked for a restart since the last call. It has been answered.
  bool take_restart_request() { return std::exchange(restart_requested_, false); }
  /// Tells the bot to say hello again.
  void restart();
  /// Starts the clock on a bot that has yet to.
  void await_hello(Instant now);
  /// Warns if a race is over, and the car did not finish it. A dropped bot has had its warning.
  void report_result(const Heat& heat, std::uint32_t seat);
  /// Tells the bot that its race is over, and closes the port for good.
  void shut_down();

  bool is_awaited() const { return awaited_since_.has_value(); }
  /// When to call `drop_if_late`.
  Instant deadline() const;
  void drop_if_late(Instant now);

 private:
  enum class State : std::uint8_t { vacant, connected, closed };

  static constexpr ScrAction parked{.brake = 1};

  void greet(const Address& from, std::string_view hello, Instant now, ScrComplaints& complaints);
  void obey(const ScrAction& action);
  void send(std::string_view text);

  Instant patience_;
  State state_ = State::vacant;
  Address bot_;
  Instant heard_at_{};
  std::optional<Instant> awaited_since_;
  bool greeting_queued_ = false;
  bool restart_requested_ = false;

  ScrInstruments instruments_;
  std::string unanswered_;         // The last sensors, until an action comes.
  std::optional<int> loose_gear_;  // Their gear, if the car `has_loose_revs`.
  ScrAction action_ = parked;

  std::vector<ScrDatagram> outgoing_;
  std::vector<std::string> warnings_;
  std::set<std::string_view> warned_topics_;
};

}  // namespace chicane
