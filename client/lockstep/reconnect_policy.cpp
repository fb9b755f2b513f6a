#include "client/lockstep/reconnect_policy.hpp"

#include <algorithm>
#include <array>

#include "shared/base/assert.hpp"

namespace chicane {
namespace {

/// From the start of one attempt to the start of the next, at least. The last one repeats.
constexpr auto backoff_ms = std::to_array({250, 500, 1000, 2000, 3000});

}  // namespace

void ReconnectPolicy::on_joined() {
  CHICANE_ASSERT(!waiting_);
  link_ = LinkState::connected;
  has_joined_ = true;
  attempts_ = 0;
  give_up_at_ = Instant::min();
}

bool ReconnectPolicy::on_disconnect(const Disconnect& disconnect, const message::Start* last_heat,
                                    Instant now) {
  CHICANE_ASSERT(!waiting_);
  const Disconnect::Cause cause = disconnect.cause;
  using enum Disconnect::Cause;
  const bool was_retrying = link_ == LinkState::reconnecting || link_ == LinkState::server_stopped;
  if (!was_retrying || cause != lost) {
    reason_ = disconnect.error;
  }

  // A server may refuse a return until it has noticed that the last connection is dead.
  const bool is_temporary = cause == lost || (cause == server_stopped && persistent_) ||
                            (cause == refused_for_now && has_joined_ && was_retrying);
  if (persistent_) {
    give_up_at_ = never;
  } else if (!was_retrying && last_heat != nullptr && last_heat->pace == Pace::realtime) {
    // A time trial does not outlast its server.
    const bool is_shared = last_heat->setup.mode == Mode::race;
    give_up_at_ = now + (is_shared ? limit_ : std::min(limit_, return_limit));
  }
  if (cause != refused_for_now) {
    bears_refusals_until_ = now + return_limit;
  }
  waiting_ = is_temporary && now < std::min(give_up_at_, bears_refusals_until_);

  const bool has_stopped = cause == server_stopped || link_ == LinkState::server_stopped;
  link_ = has_stopped ? LinkState::server_stopped : LinkState::reconnecting;
  return waiting_;
}

bool ReconnectPolicy::start_attempt(Instant now) {
  if (now < next_wake()) {
    return false;
  }
  waiting_ = false;
  const std::size_t step = std::min(attempts_++, backoff_ms.size() - 1);
  next_attempt_at_ = now + std::chrono::milliseconds(backoff_ms[step]);
  return true;
}

}  // namespace chicane
