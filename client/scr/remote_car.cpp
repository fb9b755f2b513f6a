#include "client/scr/remote_car.hpp"

namespace chicane {
namespace {

ScrView scr_view_of(ClientHeat& heat, Instant now) {
  return {heat.confirmed(), heat.present(now), heat.start().seat};
}

}  // namespace

void end_scr_session(ScrPort& port, LockstepClient& client) {
  if (client.tally().heats > 0) {
    port.report_result(client.heat().confirmed(), client.heat().start().seat);
  }
  port.shut_down();
}

Instant ScrRemoteCar::update(ScrPort& port, LockstepClient& client, Instant now) {
  port.await_hello(now);
  port.drop_if_late(now);
  if (port.is_closed() || client.has_ended()) {
    end_scr_session(port, client);
    client.end(std::nullopt);
    return never;
  }
  wants_reset_ = port.take_restart_request() || wants_reset_;
  if (client.state() != ClientState::driving) {
    return port.deadline();
  }
  ClientHeat& heat = client.heat();
  if (std::exchange(heat_, heat.start().heat) != heat.start().heat) {
    port.begin_heat();
    next_reading_ = next_scr_reading(0);
    wants_reset_ = false;
  }
  if (heat.start().pace == Pace::stepped) {
    drive_stepped(port, heat, now);
    return port.deadline();
  }
  return drive_live(port, heat, now);
}

void ScrRemoteCar::drive_stepped(ScrPort& port, ClientHeat& heat, Instant now) {
  if (!heat.wants_input(now)) {
    return;
  }
  show_if_due(port, heat, now);
  if (wants_reset_ || !port.is_awaited()) {
    const Tick tick = heat.confirmed().tick();
    const auto ticks = static_cast<std::uint16_t>(next_scr_reading(tick) - tick);
    heat.drive(take_input(port, heat, now), ticks, now);
  }
}

// Inputs go at the server's 60 Hz and sensors at SCR's 50, and neither waits for the other.
Instant ScrRemoteCar::drive_live(ScrPort& port, ClientHeat& heat, Instant now) {
  if (heat.wants_input(now)) {
    heat.drive(take_input(port, heat, now), frames_per_message, now);
  }
  show_if_due(port, heat, now);
  if (heat.is_held(now)) {
    return port.deadline();
  }
  const double ticks_left = static_cast<double>(next_reading_) - (heat.drawn_tick(now) + 1);
  return now + std::chrono::ceil<Instant>(std::chrono::duration<double>(ticks_left * tick_s));
}

void ScrRemoteCar::show_if_due(ScrPort& port, ClientHeat& heat, Instant now) {
  const ScrView view = scr_view_of(heat, now);
  // A stepped room waits for a bot that is saying hello again, and then owes it this reading.
  const bool can_wait = !port.has_bot() && heat.start().pace == Pace::stepped;
  if (view.world.state.tick >= next_reading_ && !can_wait) {
    port.show(view, now);
    next_reading_ = next_scr_reading(view.world.state.tick);
  }
}

Input ScrRemoteCar::take_input(const ScrPort& port, ClientHeat& heat, Instant now) {
  return port.input(scr_view_of(heat, now), now)
      .with(Button::reset, std::exchange(wants_reset_, false));
}

}  // namespace chicane
