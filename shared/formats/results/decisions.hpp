// What stewards decide about a session. A decision never changes the facts, which are the frames,
// and is itself changed only by adding another. docs/stewards.md has the rules.
#pragma once

#include "shared/formats/replay/records.hpp"
#include "shared/race/classification.hpp"

namespace chicane {

enum class DecisionKind : std::uint8_t { penalty, disqualification, withdrawal };

/// In the order of `DecisionKind`.
inline constexpr std::array<std::string_view, 3> decision_kind_names{"penalty", "disqualification",
                                                                     "withdrawal"};

inline constexpr Microseconds max_decided_penalty_us = 3600'000'000;

/// Where a penalty was put into the frames of a running session.
struct PenaltyEvent {
  Tick tick = 0;
  std::size_t resumes = 0;  // That the session had had by then.

  bool operator==(const PenaltyEvent&) const = default;
};

struct Decision {
  // Of its entry in the room's ledger.
  std::uint64_t number = 0;
  std::string decided_utc;

  DecisionKind kind = DecisionKind::penalty;
  std::string session_id;
  std::string key;  // The driver's, in hex.
  std::string name;
  Microseconds penalty_us = 0;
  std::optional<PenaltyEvent> event;
  std::uint64_t withdraws = 0;  // The number of an earlier decision.
  std::string reason;

  bool operator==(const Decision&) const = default;
};

/// Such as `+5 s for Ann`, without its reason.
std::string describe(const Decision& decision);

/// Which frames a session has kept.
struct KeptFrames {
  Tick ticks = 0;
  std::span<const Resume> resumes;
};

/// Whether the frames hold this penalty already. They do not if a crash took its frame.
bool is_in_frames(const Decision& decision, const KeptFrames& frames);

// `decisions` are all of one session's.

bool is_withdrawn(const Decision& decision, std::span<const Decision> decisions);

/// What must be added to the frames, so that each decision that stands counts once.
Sanction sanction_of(std::string_view key, std::span<const Decision> decisions,
                     const KeptFrames& frames);

}  // namespace chicane
