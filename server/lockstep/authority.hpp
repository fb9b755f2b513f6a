// The authority over one heat. It gathers inputs, seals frames, steps the world, and feeds the
// frames and the hash to its drivers and spectators. A sealed frame never changes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/lockstep/frame_broadcaster.hpp"
#include "server/lockstep/input_queue.hpp"
#include "shared/bots/driver/driver.hpp"
#include "shared/race/heat.hpp"

namespace chicane {

struct Entrant {
  Identity driver;
  std::uint8_t car = 0;  // Of the venue's.
  std::uint64_t seed = 0;
  /// A remote driver has a peer, and a driver inside the server a plan.
  std::optional<PeerId> peer;
  std::shared_ptr<const DrivingPlan> plan;
  Skill skill = Skill::pro;
  /// It gives up its seat to a remote driver who finds no other.
  bool yields = false;
  std::uint16_t ballast_kg = 0;
};

class Authority {
 public:
  /// Takes a heat at tick 0.
  Authority(std::uint32_t number, Heat heat, Pace pace, Outbox& outbox);
  /// Takes a heat at any tick, with the inputs of its last frame if it has had one.
  Authority(std::uint32_t number, Heat heat, std::vector<Input> inputs, Pace pace, Outbox& outbox);

  /// Takes this seat's inputs from the entrant, and sends it Start.
  void assign(std::uint32_t seat, const Entrant& entrant);
  /// As `assign`, but the car keeps its input, and a remote driver is not connected yet.
  void reinstate(std::uint32_t seat, const Entrant& entrant);
  void vacate(std::uint32_t seat);

  const Heat& heat() const { return heat_; }
  std::optional<std::uint32_t> seat_of(PeerId peer) const;

  /// Whether the peer drives in this heat or watches it.
  bool serves(PeerId peer) const { return broadcaster_.has(peer); }
  /// In a time trial, `driver` tells it whose heat this is.
  void add_spectator(PeerId peer, std::string driver = {});
  /// For this peer alone, the heat ends here.
  void release_spectator(PeerId peer) { broadcaster_.release(peer); }
  /// Gives a remote driver's seat to its new connection.
  void hand_over(std::uint32_t seat, PeerId peer);
  /// Nothing more is sent to this peer, or expected from it.
  void disconnect(PeerId peer);

  /// Nothing more is sent to this peer, but its seat keeps the answers that it has given.
  void stop_serving(PeerId peer) { broadcaster_.remove(peer); }

  // The peer of these four is one that it serves.
  /// True if an input was new.
  bool receive(PeerId peer, const message::Inputs& inputs);
  /// False if it is about another heat.
  bool receive(PeerId peer, const message::Resync& resync);
  bool wants_snapshot(PeerId peer) const { return broadcaster_.wants_snapshot(peer); }
  void grant_snapshot(PeerId peer) { broadcaster_.grant_snapshot(peer, heat_); }

  /// For the next frame that has room for it. Gives that frame's tick.
  Tick add_event(const Event& event);
  bool has_events() const { return !open_.events.empty(); }
  std::span<const Event> waiting_events() const { return open_.events; }

  /// Whether the next frame waits for this seat's answer, which it does only at stepped pace.
  bool awaits(std::uint32_t seat) const;
  bool can_seal() const;
  /// Seals the next frame with the inputs that are there, and steps it. The frame lasts until the
  /// next call.
  const Frame& seal();

  /// Sends the sealed frames that wait for their message to fill.
  void broadcast();
  /// Sends the last frames, and End.
  void finish();

 private:
  struct Seat {
    std::optional<PeerId> peer;
    std::uint64_t seed = 0;
    InputQueue queue;
    std::optional<Driver> driver;
  };

  message::Start start_message() const;
  void gather_inputs();

  std::uint32_t number_;
  Heat heat_;
  Pace pace_;
  Frame open_;
  FrameBroadcaster broadcaster_;
  std::vector<Seat> seats_;
  Frame sealed_;
};

}  // namespace chicane
