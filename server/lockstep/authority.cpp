#include "server/lockstep/authority.hpp"

#include <algorithm>

namespace chicane {

Authority::Authority(std::uint32_t number, Heat heat, Pace pace, Outbox& outbox)
    : Authority(number, std::move(heat), {}, pace, outbox) {
  CHICANE_ASSERT(heat_.tick() == 0);
}

Authority::Authority(std::uint32_t number, Heat heat, std::vector<Input> inputs, Pace pace,
                     Outbox& outbox)
    : number_(number),
      heat_(std::move(heat)),
      pace_(pace),
      open_(inputs.empty() ? empty_frame(heat_.world()) : Frame{.inputs = std::move(inputs)}),
      broadcaster_(open_.inputs, outbox),
      seats_(heat_.setup().world.seats) {
  CHICANE_ASSERT(open_.inputs.size() == seats_.size());
}

void Authority::assign(std::uint32_t seat, const Entrant& entrant) {
  CHICANE_ASSERT(seat < seats_.size() && entrant.peer.has_value() != (entrant.plan != nullptr));
  vacate(seat);
  seats_[seat].seed = entrant.seed;
  if (entrant.peer) {
    hand_over(seat, *entrant.peer);
  } else {
    seats_[seat].driver.emplace(entrant.plan, seat, entrant.seed, entrant.skill);
  }
}

void Authority::reinstate(std::uint32_t seat, const Entrant& entrant) {
  CHICANE_ASSERT(seat < seats_.size() && entrant.peer.has_value() != (entrant.plan != nullptr));
  seats_[seat] = {.peer = entrant.peer, .seed = entrant.seed};
  if (entrant.peer) {
    seats_[seat].queue.hold(open_.inputs[seat], heat_.tick());
  } else {
    seats_[seat].driver.emplace(entrant.plan, seat, entrant.seed, entrant.skill);
  }
}

void Authority::vacate(std::uint32_t seat) {
  seats_[seat] = {};
  open_.inputs[seat] = {};
}

std::optional<std::uint32_t> Authority::seat_of(PeerId peer) const {
  for (std::uint32_t seat = 0; seat < seats_.size(); ++seat) {
    if (seats_[seat].peer == peer) {
      return seat;
    }
  }
  return std::nullopt;
}

message::Start Authority::start_message() const {
  return {.heat = number_, .pace = pace_, .setup = heat_.setup(), .under_way = heat_.tick() > 0};
}

void Authority::add_spectator(PeerId peer, std::string driver) {
  message::Start start = start_message();
  start.spectator = true;
  start.driver = std::move(driver);
  broadcaster_.add(peer, start);
}

void Authority::hand_over(std::uint32_t seat, PeerId peer) {
  if (const std::optional<PeerId> former = std::exchange(seats_[seat].peer, peer)) {
    broadcaster_.remove(*former);
    seats_[seat].queue.restart();
  }
  message::Start start = start_message();
  start.seat = seat;
  start.driver_seed = seats_[seat].seed;
  broadcaster_.add(peer, start);
}

void Authority::disconnect(PeerId peer) {
  broadcaster_.remove(peer);
  if (const std::optional<std::uint32_t> seat = seat_of(peer)) {
    vacate(*seat);
  }
}

bool Authority::receive(PeerId peer, const message::Inputs& inputs) {
  if (inputs.heat != number_) {
    return false;
  }
  broadcaster_.hear(peer, inputs.confirmed);
  const std::optional<std::uint32_t> seat = seat_of(peer);
  return seat && seats_[*seat].queue.offer(inputs.inputs, heat_.tick());
}

bool Authority::receive(PeerId peer, const message::Resync& resync) {
  if (resync.heat != number_) {
    return false;
  }
  broadcaster_.hear(peer, resync);
  return true;
}

Tick Authority::add_event(const Event& event) {
  open_.events.push_back(event);
  return heat_.tick() + (open_.events.size() - 1) / max_events_per_frame;
}

bool Authority::awaits(std::uint32_t seat) const {
  return pace_ == Pace::stepped && seats_[seat].peer &&
         !seats_[seat].queue.has_answered(heat_.tick());
}

bool Authority::can_seal() const {
  for (std::uint32_t seat = 0; seat < seats_.size(); ++seat) {
    if (awaits(seat)) {
      return false;
    }
  }
  return true;
}

void Authority::gather_inputs() {
  for (std::size_t i = 0; i < seats_.size(); ++i) {
    Seat& seat = seats_[i];
    if (seat.peer) {
      open_.inputs[i] = seat.queue.take(heat_.tick());
      if (heat_.world().endurance() == nullptr) {
        open_.inputs[i].pit = {};  // No reader would take a sprint's frame with one.
      }
    } else if (seat.driver && heat_.tick() % ticks_per_decision == 0) {
      open_.inputs[i] = seat.driver->drive(heat_);
    }
  }
}

const Frame& Authority::seal() {
  gather_inputs();
  sealed_ = open_;
  sealed_.events.resize(std::min<std::size_t>(open_.events.size(), max_events_per_frame));
  open_.events.erase(open_.events.begin(), open_.events.begin() + std::ssize(sealed_.events));
  broadcaster_.record(heat_, sealed_);
  heat_.advance(sealed_);

  // A driver whose answer has run out needs every frame before it can give the next.
  if (broadcaster_.is_full() || !can_seal()) {
    broadcast();
  }
  return sealed_;
}

void Authority::broadcast() {
  broadcaster_.flush(heat_,
                     [this](std::uint32_t seat) { return seats_[seat].queue.take_receipt(); });
}

void Authority::finish() {
  broadcast();
  broadcaster_.finish(heat_);
  for (Seat& seat : seats_) {
    seat = {};
  }
}

}  // namespace chicane
