// The stages in which a server under Agones leaves, and how long each may take. It does no I/O.
#pragma once

#include <chrono>
#include <cstdint>

#include "server/base/delivery_wait.hpp"

namespace chicane {

/// For the sidecar to take `/shutdown`, and then for the SIGTERM that should follow.
inline constexpr std::chrono::seconds shutdown_limit{10};

enum class RetirementStage : std::uint8_t {
  serving,
  finishing_sessions,
  delivering,
  calling_shutdown,
  awaiting_sigterm,
  over,
};

struct RetirementProgress {
  bool has_open_room = false;
  std::vector<std::string> undelivered;
  bool is_database_up = true;
};

class Retirement {
 public:
  /// `grace` is the time from SIGTERM until the process is killed.
  explicit Retirement(Instant grace);

  RetirementStage stage() const { return stage_; }
  /// When the running sessions must end. Before SIGTERM, that is never.
  Instant sessions_deadline() const;

  void begin();
  void take_signal(int signal, Instant now);
  /// The sidecar has accepted `/shutdown`.
  void confirm_shutdown(Instant now);
  void update(const RetirementProgress& progress, Instant now);

 private:
  void enter(RetirementStage stage, Instant now);
  Instant before_kill(Instant margin) const;

  Instant grace_;
  DeliveryWait delivery_;
  RetirementStage stage_ = RetirementStage::serving;
  Instant stage_began_{};
  Instant killed_at_ = never;
};

}  // namespace chicane
