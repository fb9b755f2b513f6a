#include "shared/formats/results/decisions.hpp"

namespace chicane {

std::string describe(const Decision& decision) {
  if (decision.kind == DecisionKind::penalty) {
    return fmt::format("{:+} s for {}", to_seconds(decision.penalty_us), decision.name);
  }
  return decision.kind == DecisionKind::disqualification
             ? fmt::format("{} is disqualified", decision.name)
             : fmt::format("decision {} on {} is withdrawn", decision.withdraws, decision.name);
}

bool is_in_frames(const Decision& decision, const KeptFrames& frames) {
  if (!decision.event) {
    return false;
  }
  const auto [tick, earlier] = *decision.event;
  const std::span later = frames.resumes.subspan(std::min(earlier, frames.resumes.size()));
  return tick < frames.ticks &&
         std::ranges::all_of(later, [&](const Resume& resume) { return tick < resume.tick; });
}

bool is_withdrawn(const Decision& decision, std::span<const Decision> decisions) {
  return std::ranges::any_of(decisions, [&](const Decision& other) {
    return other.kind == DecisionKind::withdrawal && other.withdraws == decision.number;
  });
}

Sanction sanction_of(std::string_view key, std::span<const Decision> decisions,
                     const KeptFrames& frames) {
  Sanction sanction;
  for (const Decision& decision : decisions) {
    if (decision.key != key) {
      continue;
    }
    const bool stands = !is_withdrawn(decision, decisions);
    if (decision.kind == DecisionKind::penalty) {
      sanction.penalty_us += stands ? decision.penalty_us : 0;
      sanction.penalty_us -= is_in_frames(decision, frames) ? decision.penalty_us : 0;
    } else if (decision.kind == DecisionKind::disqualification && stands) {
      sanction.disqualified = true;
    }
  }
  constexpr Microseconds most_us = time_at(max_race_ticks);
  sanction.penalty_us = std::clamp(sanction.penalty_us, -most_us, most_us);
  return sanction;
}

}  // namespace chicane
