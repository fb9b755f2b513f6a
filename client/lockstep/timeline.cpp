#include "client/lockstep/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace chicane {
namespace {

using Ticks = std::chrono::duration<double, std::ratio<1, ticks_per_second>>;

/// Long enough to hold a frame that came promptly, and short enough to follow a server that has
/// dropped time.
constexpr std::chrono::seconds reading_life{2};

/// The present makes up a difference in about this long. If it is further ahead than this it
/// stands still, and if it is further behind it jumps.
constexpr double settling_ticks = ticks_per_second / 2.0;
/// A change of pace that nobody sees.
constexpr double least_slew = 0.02;

}  // namespace

Timeline::Timeline(Tick confirmed, bool leads, Instant now)
    : origin_(now),
      leads_(leads),
      confirmed_(confirmed),
      readings_{{now, static_cast<double>(confirmed)}},
      adjusted_at_(now),
      target_(static_cast<double>(confirmed) + lead_ticks()) {}

double Timeline::server_clock(Instant now) const {
  return Ticks(now - origin_).count() + readings_.front().offset;
}

double Timeline::slew() const {
  return std::clamp(std::abs(surplus_) / settling_ticks, least_slew, 1.0);
}

double Timeline::present(Instant now) const {
  if (is_held(now)) {
    return static_cast<double>(confirmed_);
  }
  const double elapsed = Ticks(now - adjusted_at_).count();
  const double surplus = std::max(std::abs(surplus_) - slew() * elapsed, 0.0);
  return std::min(target_ + elapsed + std::copysign(surplus, surplus_),
                  static_cast<double>(confirmed_ + max_prediction_ticks));
}

Instant Timeline::time_of(Tick tick) const {
  if (adjusted_at_ == never || tick > confirmed_ + max_prediction_ticks) {
    return never;
  }
  double elapsed = static_cast<double>(tick) - target_;
  if (elapsed <= surplus_) {
    return adjusted_at_;
  }
  if (elapsed < std::abs(surplus_) / slew()) {
    elapsed = (elapsed - surplus_) / (1 - std::copysign(slew(), surplus_));
  }
  return adjusted_at_ + std::chrono::ceil<std::chrono::microseconds>(Ticks(elapsed));
}

void Timeline::confirm(Tick confirmed, Instant now) {
  const double was = present(now);
  confirmed_ = confirmed;
  if (std::exchange(paused_, false) && now < resumes_at_) {
    resumes_at_ = now;
    readings_.clear();
  }
  const double offset = static_cast<double>(confirmed) - Ticks(now - origin_).count();
  while (!readings_.empty() && readings_.back().offset <= offset) {
    readings_.pop_back();
  }
  readings_.push_back({now, offset});
  while (readings_.front().at < now - reading_life) {
    readings_.pop_front();
  }
  adjusted_at_ = now;
  target_ = server_clock(now) + lead_ticks();
  // A countdown that was delayed on its way has set the clock late. Every input would be late
  // while the present made that up, so it jumps.
  const double most_behind = now - reading_life < resumes_at_ ? 0 : settling_ticks;
  surplus_ = was - target_ < -most_behind ? 0 : was - target_;
}

void Timeline::pause(Tick confirmed, Instant resumes_at) {
  paused_ = true;
  resumes_at_ = resumes_at;
  confirmed_ = confirmed;
  target_ = static_cast<double>(confirmed);
  surplus_ = 0;
  adjusted_at_ = never;
  if (resumes_at != never) {
    adjusted_at_ = resumes_at - std::chrono::ceil<Instant>(Ticks(lead_ticks()));
    readings_ = {{resumes_at, target_ - Ticks(resumes_at - origin_).count()}};
  }
}

void Timeline::acknowledge(const Departure& departure, std::int32_t margin_ticks) {
  if (departure.at < resumes_at_) {
    return;  // It may have arrived while the server's clock stood still.
  }
  // The clock as it was read then is slow after an outage, and as it is read now after the server
  // has stalled. Neither is the link's doing.
  const double clock = std::max(departure.server_clock, server_clock(departure.at));
  lead_.observe(departure.present - margin_ticks - clock);
}

}  // namespace chicane
