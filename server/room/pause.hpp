// Holds a session's ticks, and lets them go on after a countdown. Clients that do not know of
// pauses are told nothing: they only see the frames stop, and come again.
#pragma once

#include <algorithm>
#include <set>

#include "server/room/membership.hpp"
#include "server/room/session.hpp"

namespace chicane {

inline constexpr std::chrono::seconds resume_countdown{5};

/// A resumed session waits this long for its first driver. The others then have `return_limit`.
inline constexpr std::chrono::minutes first_return_limit{5};

class Pause {
 public:
  /// Also during the countdown.
  bool is_on() const { return ends_at_.has_value(); }
  bool is_counting_down() const { return is_on() && *ends_at_ != never; }
  /// Only an admin will end it.
  bool is_held() const { return is_on() && !is_counting_down() && !awaited_; }
  /// Only while it is on.
  Instant ends_at() const { return *ends_at_; }

  void hold() { set(never); }
  void count_down(Instant now) { set(now + resume_countdown); }
  void lift() { set(std::nullopt); }

  /// For a resumed session, all of whose remote drivers are absent.
  void await_drivers(const Membership& membership, Instant now) {
    set(never);
    awaited_ = {membership.absentees.size(), now + first_return_limit};
  }

  /// Counts down once the awaited drivers are back, or have had their time. False if none came.
  bool watch_returns(const Membership& membership, Instant now) {
    if (!awaited_) {
      return true;
    }
    const auto& absentees = membership.absentees;
    if (!awaited_->has_first && absentees.size() < awaited_->drivers) {
      awaited_->has_first = true;
      awaited_->until = now + return_limit;
    }
    const bool is_late = now >= awaited_->until;
    if (is_late && !awaited_->has_first) {
      return false;
    }
    const auto is_kicked = [](const auto& entry) { return entry.second.until == Instant::min(); };
    if (is_late || std::ranges::all_of(absentees, is_kicked)) {
      count_down(now);
    }
    return true;
  }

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
  struct Awaited {
    std::size_t drivers = 0;
    Instant until{};
    bool has_first = false;
  };

  void set(std::optional<Instant> ends_at) {
    ends_at_ = ends_at;
    awaited_.reset();
    told_.clear();
  }

  std::optional<Instant> ends_at_;
  std::optional<Awaited> awaited_;
  std::set<PeerId> told_;
};

}  // namespace chicane
