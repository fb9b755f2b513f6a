// Which tick it is now, for a real-time client. The server's clock is read from the frames that
// were delayed least; the present runs ahead of it by the input lead. When either moves, the
// present runs faster or slower for a while. Only a pause takes it backwards.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "client/lockstep/input_lead.hpp"
#include "shared/net/transport.hpp"
#include "shared/physics/world/frame.hpp"

namespace chicane {

/// The present stops this far beyond the confirmed tick, which limits the depth of a rollback.
inline constexpr Tick max_prediction_ticks = Tick{3} * ticks_per_second / 2;

class Timeline {
 public:
  /// How things stood when an input left.
  struct Departure {
    Instant at{};
    double present = 0;
    double server_clock = 0;
  };

  /// A spectator needs no lead.
  Timeline(Tick confirmed, bool leads, Instant now);

  /// In ticks and their fraction.
  double present(Instant now) const;
  /// When the present will reach a tick, if no frame comes first.
  Instant time_of(Tick tick) const;
  double lead_ticks() const { return leads_ ? lead_.ticks() : 0; }

  /// The frames up to this tick have just arrived.
  void confirm(Tick confirmed, Instant now);

  /// No frame will come before `resumes_at`, which may be `never`. The present returns to the
  /// confirmed tick, and sets off again in time to have its lead by then.
  void pause(Tick confirmed, Instant resumes_at);
  /// From `pause` to the next `confirm`.
  std::optional<Instant> paused_until() const {
    return paused_ ? std::optional(resumes_at_) : std::nullopt;
  }
  /// Whether a pause keeps the present at the confirmed tick.
  bool is_held(Instant now) const { return paused_ && now < adjusted_at_; }

  Departure depart(Instant now) const { return {now, present(now), server_clock(now)}; }
  /// That input arrived `margin_ticks` early, or late if that is negative.
  void acknowledge(const Departure& departure, std::int32_t margin_ticks);

 private:
  struct Reading {
    Instant at;
    double offset;  // The server's tick less the ticks since `origin_`.
  };

  double server_clock(Instant now) const;
  double slew() const;

  Instant origin_;
  bool leads_;
  InputLead lead_;
  Tick confirmed_;
  std::deque<Reading> readings_;  // The recent ones that no later one beats, so the best is first.

  // The present was `target_ + surplus_` at `adjusted_at_`, and the surplus has been shrinking
  // since.
  Instant adjusted_at_;
  double target_;
  double surplus_ = 0;

  bool paused_ = false;
  Instant resumes_at_ = Instant::min();  // Of the latest pause.
};

}  // namespace chicane
