#include "client/scr/remote_car.hpp"

#include <algorithm>

namespace chicane {
namespace {

ScrView scr_view_of(ClientHeat& seat, Instant now) {
  return {seat.heat(), seat.present(now), seat.start().seat};
}

}  // namespace

Instant ScrRemoteCar::update(ScrPort& port, LockstepClient& client, Instant now) {
  port.await_hello(now);
  port.drop_if_late(now);
  if (port.is_closed() || client.has_ended()) {
    port.shut_down();
    client.end(std::nullopt);
    return never;
  }
  wants_reset_ = port.take_restart_request() || wants_reset_;
  if (client.state() != ClientState::driving) {
    return port.deadline();
  }
  ClientHeat& seat = client.seat();
  if (std::exchange(heat_, seat.start().heat) != seat.start().heat) {
    port.begin_heat();
    next_reading_ = next_scr_reading(0);
    wants_reset_ = false;
  }
  if (seat.start().pace == Pace::stepped) {
    drive_stepped(port, seat, now);
    return port.deadline();
  }
  return drive_live(port, seat, now);
}

void ScrRemoteCar::drive_stepped(ScrPort& port, ClientHeat& seat, Instant now) {
  if (!seat.wants_input(now)) {
    return;
  }
  show_if_due(port, seat, now);
  if (wants_reset_ || !port.is_awaited()) {
    const Tick tick = seat.heat().tick();
    const auto ticks = static_cast<std::uint16_t>(next_scr_reading(tick) - tick);
    seat.drive(take_input(port, seat, now), ticks, now);
  }
}

// Inputs go at the server's 60 Hz and sensors at SCR's 50, and neither waits for the other.
Instant ScrRemoteCar::drive_live(ScrPort& port, ClientHeat& seat, Instant now) {
  if (seat.wants_input(now)) {
    seat.drive(take_input(port, seat, now), frames_per_message, now);
  }
  show_if_due(port, seat, now);
  const double ticks_left = static_cast<double>(next_reading_) - (seat.drawn_tick(now) + 1);
  return now + std::chrono::ceil<Instant>(std::chrono::duration<double>(ticks_left * tick_s));
}

void ScrRemoteCar::show_if_due(ScrPort& port, ClientHeat& seat, Instant now) {
  const ScrView view = scr_view_of(seat, now);
  // A stepped room waits for a bot that is saying hello again, and then owes it this reading.
  const bool can_wait = !port.has_bot() && seat.start().pace == Pace::stepped;
  if (view.world.state.tick >= next_reading_ && !can_wait) {
    port.show(view, now);
    next_reading_ = next_scr_reading(view.world.state.tick);
  }
}

Input ScrRemoteCar::take_input(const ScrPort& port, ClientHeat& seat, Instant now) {
  return port.input(scr_view_of(seat, now), now)
      .with(Button::reset, std::exchange(wants_reset_, false));
}

}  // namespace chicane
