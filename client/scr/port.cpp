#include "client/scr/port.hpp"

#include <algorithm>

#include "client/scr/controls.hpp"
#include "client/scr/unfinished.hpp"

namespace chicane {
namespace {

/// As long as a server holds the input of any other driver.
constexpr std::chrono::milliseconds scr_braking_silence{500};

/// A bot that was started again has a new address. It gets the car once the old one is this quiet.
constexpr std::chrono::seconds scr_takeover_silence{1};

}  // namespace

void ScrPort::receive(const Address& from, ByteView datagram, Instant now) {
  const std::string_view whole(reinterpret_cast<const char*>(datagram.data()), datagram.size());
  const std::string_view text = whole.substr(0, whole.find('\0'));
  ScrComplaints complaints;
  if (text.size() > max_scr_datagram_bytes) {
    complaints["size"] =
        fmt::format("a datagram of more than {} bytes was ignored", max_scr_datagram_bytes);
  } else if (is_scr_hello(text)) {
    greet(from, text, now, complaints);
  } else if (has_bot() && from == bot_) {
    heard_at_ = now;
    obey(parse_scr_action(text, complaints));
  } else if (bot_ == Address()) {
    complaints["hello"] = "a datagram was ignored; expected a hello that starts with SCR";
  }
  for (auto& [topic, line] : complaints) {
    if (warned_topics_.insert(topic).second) {
      warnings_.push_back(std::move(line));
    }
  }
}

void ScrPort::greet(const Address& from, std::string_view hello, Instant now,
                    ScrComplaints& complaints) {
  if (has_bot() && from != bot_ && now < heard_at_ + scr_takeover_silence) {
    complaints["taken"] = "a second bot said hello, and was ignored; each needs a port of its own";
    return;
  }
  // Hellos that piled up get one answer, since a bot would take a second for sensors.
  if (is_closed() || (greeting_queued_ && from == bot_)) {
    return;
  }
  state_ = State::connected;
  bot_ = from;
  heard_at_ = now;
  greeting_queued_ = true;
  instruments_.aim(parse_scr_hello(hello, complaints));
  send(scr_identified);
  if (unanswered_.empty()) {
    awaited_since_.reset();
  } else {
    send(unanswered_);
  }
}

void ScrPort::obey(const ScrAction& action) {
  if (action.restart) {
    restart_requested_ = true;
    restart();
    return;
  }
  action_ = action;
  if (loose_gear_ == action.gear - 1) {
    action_.gear = *loose_gear_;
  }
  unanswered_.clear();
  awaited_since_.reset();
}

void ScrPort::send(std::string_view text) {
  Bytes bytes(text.size() + 1);  // With a NUL at its end.
  std::ranges::copy(text, bytes.begin());
  outgoing_.push_back({bot_, std::move(bytes)});
}

std::vector<ScrDatagram> ScrPort::take_outgoing() {
  greeting_queued_ = false;
  return std::exchange(outgoing_, {});
}

void ScrPort::begin_heat() {
  instruments_.reset_odometer();
  action_ = parked;
}

void ScrPort::show(const ScrView& view, Instant now) {
  if (!has_bot() || !view.has_car() || is_before_scr_countdown(view.world)) {
    return;
  }
  if (view.world.track().pit_lane() && warned_topics_.insert("pit stops").second) {
    warnings_.emplace_back("this session has pit stops, but SCR has no way to ask for one");
  }
  const CarState& car = view.car();
  loose_gear_ = has_loose_revs(view.model(), car) ? std::optional(car.gear) : std::nullopt;
  unanswered_ = format_scr_sensors(instruments_.read(view, action_.focus_deg));
  send(unanswered_);
  awaited_since_ = awaited_since_.value_or(now);
}

Input ScrPort::input(const ScrView& view, Instant now) const {
  if (!view.has_car()) {
    return {};
  }
  const bool silent = awaited_since_ && now >= *awaited_since_ + scr_braking_silence;
  const ScrAction braking{.brake = 1, .steer = action_.steer, .gear = action_.gear};
  return scr_input(silent ? braking : action_, view.model(), view.car());
}

void ScrPort::restart() {
  if (has_bot()) {
    send(scr_restart);
    state_ = State::vacant;
    greeting_queued_ = false;
    awaited_since_.reset();
    unanswered_.clear();
    begin_heat();
  }
}

void ScrPort::await_hello(Instant now) {
  if (state_ == State::vacant) {
    awaited_since_ = awaited_since_.value_or(now);
  }
}

void ScrPort::report_result(const Heat& heat, std::uint32_t seat) {
  if (std::optional<std::string> why = why_unfinished(heat, seat); why && !is_closed()) {
    warnings_.push_back(*std::move(why));
  }
}

void ScrPort::shut_down() {
  if (!is_closed() && bot_ != Address()) {
    send(scr_shutdown);
  }
  state_ = State::closed;
  awaited_since_.reset();
  action_ = parked;
}

Instant ScrPort::deadline() const {
  return awaited_since_ && patience_ != never ? *awaited_since_ + patience_ : never;
}

void ScrPort::drop_if_late(Instant now) {
  if (now >= deadline()) {
    warnings_.push_back(fmt::format("dropped after {:g} s without {}",
                                    std::chrono::duration<double>(patience_).count(),
                                    has_bot() ? "an action" : "a hello"));
    shut_down();
  }
}

}  // namespace chicane
