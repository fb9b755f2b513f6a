// Holds a session's ticks, and lets them go on after a countdown. Clients that do not know of
// pauses are told nothing: they only see the frames stop, and come again.
#pragma once

#include <set>

#include "server/room/membership.hpp"
#include "server/room/session.hpp"

namespace chicane {

inline constexpr std::chrono::seconds resume_countdown{5};

class Pause {
 public:
  /// Also during the countdown.
  bool is_on() const { return ends_at_.has_value(); }
  bool is_counting_down() const { return is_on() && *ends_at_ != never; }
  /// Only while it is on.
  Instant ends_at() const { return *ends_at_; }

  void hold() { set(never); }
  void count_down(Instant now) { set(now + resume_countdown); }
  void lift() { set(std::nullopt); }

  /// Tells the members who are in the session, and have not heard of it as it is now.
  void tell(const Membership& membership, Session& session, Outbox& outbox, Instant now) {
    message::Pause message;
    if (is_counting_down()) {
      message.countdown = std::chrono::ceil<std::chrono::milliseconds>(*ends_at_ - now);
    }
    std::erase_if(told_, [&](PeerId peer) { return !membership.members.contains(peer); });
    for (const auto& [peer, member] : membership.members) {
      if (member.features.pause && session.authority_of(peer) != nullptr &&
          told_.insert(peer).second) {
        outbox.send(peer, message);
      }
    }
  }

 private:
  void set(std::optional<Instant> ends_at) {
    ends_at_ = ends_at;
    told_.clear();
  }

  std::optional<Instant> ends_at_;
  std::set<PeerId> told_;
};

}  // namespace chicane
