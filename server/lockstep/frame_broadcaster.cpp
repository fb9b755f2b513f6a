#include "server/lockstep/frame_broadcaster.hpp"

#include <algorithm>

#include "shared/formats/replay/frame_codec.hpp"
#include "shared/physics/world/snapshot.hpp"

namespace chicane {

void FrameBroadcaster::add(PeerId peer, const message::Start& start) {
  followers_[peer] = {.seat = start.spectator ? std::nullopt : std::optional(start.seat),
                      .gets_frames = !start.under_way};
  outbox_->send(peer, start);
}

void FrameBroadcaster::hear(PeerId peer, Tick confirmed) {
  Follower& follower = followers_.at(peer);
  follower.confirmed = std::max(follower.confirmed, std::min(confirmed, follower.sent));
}

void FrameBroadcaster::hear(PeerId peer, const message::Resync& resync) {
  followers_.at(peer).resync = resync;
}

bool FrameBroadcaster::wants_snapshot(PeerId peer) const {
  const Follower& follower = followers_.at(peer);
  const bool wanted =
      follower.gets_frames ? follower.resync.has_value() : follower.confirmed == follower.sent;
  return wanted && !follower.granted;
}

void FrameBroadcaster::grant_snapshot(PeerId peer, const Heat& heat) {
  Follower& follower = followers_.at(peer);
  follower.granted = true;
  if (unsent_.empty()) {
    send_snapshot(peer, follower, heat);
  }
}

message::Snapshot FrameBroadcaster::snapshot_of(const Heat& heat) const {
  const Frame last{.inputs = sent_inputs_};
  return {.heat = heat.save(),
          .inputs = encode_frames(std::vector<Input>(sent_inputs_.size()), {&last, 1})};
}

void FrameBroadcaster::send_snapshot(PeerId peer, Follower& follower, const Heat& heat) {
  message::Snapshot snapshot = snapshot_of(heat);
  if (const auto& resync = follower.resync) {
    if (const std::optional<WorldState> state =
            history_.first_unlike(heat.world().scene, resync->agreed, resync->hashes)) {
      snapshot.evidence = save_snapshot(*state);
    }
  }
  outbox_->send(peer, std::move(snapshot));
  follower = {.seat = follower.seat, .sent = heat.tick(), .confirmed = heat.tick()};
}

void FrameBroadcaster::record(const Heat& heat, const Frame& frame) {
  history_.record(heat.world().state, frame);
  unsent_.push_back(frame);
}

void FrameBroadcaster::flush(const Heat& heat, const Receipts& receipts) {
  if (unsent_.empty()) {
    return;
  }
  Message frames =
      message::Frames{.frames = encode_frames(sent_inputs_, unsent_), .hash = heat.hash()};
  InputReceipt& receipt = std::get<message::Frames>(frames).receipt;
  sent_inputs_ = unsent_.back().inputs;
  unsent_.clear();
  for (auto& [peer, follower] : followers_) {
    follower.gets_frames =
        follower.gets_frames && heat.tick() - follower.confirmed <= max_lag_ticks;
    if (follower.gets_frames) {
      receipt = follower.seat ? receipts(*follower.seat) : InputReceipt{};
      outbox_->send(peer, frames);
      follower.sent = heat.tick();
    }
    if (follower.granted) {
      send_snapshot(peer, follower, heat);
    }
  }
}

void FrameBroadcaster::release(PeerId peer) {
  remove(peer);
  outbox_->send(peer, message::End{});
}

void FrameBroadcaster::finish(const Heat& heat) {
  SharedBytes last;  // Made once, however many need it.
  for (const auto& [peer, follower] : std::exchange(followers_, {})) {
    if (!follower.gets_frames || follower.resync) {
      last = last ? last : encode_message(snapshot_of(heat));
      outbox_->send(peer, last);
    }
    outbox_->send(peer, message::End{});
  }
}

}  // namespace chicane
