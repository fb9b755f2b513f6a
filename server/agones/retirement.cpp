#include "server/agones/retirement.hpp"

#include <algorithm>
#include <csignal>

namespace chicane {
namespace {

// The end of the grace period is kept for delivering, and the end of that for closing files. A
// short period gives them a quarter and a tenth.
constexpr std::chrono::seconds delivery_margin{60};
constexpr std::chrono::seconds exit_margin{15};
/// Time for a database to fail over.
constexpr std::chrono::seconds drain_outage_limit{30};

}  // namespace

Retirement::Retirement(Instant grace)
    : grace_(grace), delivery_(std::min<Instant>(drain_outage_limit, grace / 4)) {}

Instant Retirement::before_kill(Instant margin) const {
  return killed_at_ == never ? never : killed_at_ - margin;
}

Instant Retirement::sessions_deadline() const {
  return before_kill(std::min<Instant>(delivery_margin, grace_ / 4));
}

void Retirement::begin() {
  stage_ = std::max(stage_, RetirementStage::finishing_sessions);
}

void Retirement::enter(RetirementStage stage, Instant now) {
  stage_ = stage;
  stage_began_ = now;
}

void Retirement::take_signal(int signal, Instant now) {
  if (signal != SIGTERM || killed_at_ != never || stage_ == RetirementStage::awaiting_sigterm) {
    enter(RetirementStage::over, now);
  } else {
    killed_at_ = now + grace_;
    begin();
  }
}

// Before Agones 1.56, a process that exits ahead of its SIGTERM is started again.
void Retirement::confirm_shutdown(Instant now) {
  enter(killed_at_ == never ? RetirementStage::awaiting_sigterm : RetirementStage::over, now);
}

void Retirement::update(const RetirementProgress& progress, Instant now) {
  const bool is_late = now >= before_kill(std::min<Instant>(exit_margin, grace_ / 10));
  if (stage_ == RetirementStage::finishing_sessions) {
    if (!progress.has_open_room || is_late) {
      enter(RetirementStage::delivering, now);
    }
  } else if (stage_ == RetirementStage::delivering) {
    if (delivery_.is_over(progress.undelivered, progress.is_database_up, now) || is_late) {
      enter(RetirementStage::calling_shutdown, now);
    }
  } else if (stage_ != RetirementStage::serving) {
    if (now >= stage_began_ + shutdown_limit || is_late) {
      enter(RetirementStage::over, now);
    }
  }
}

}  // namespace chicane
