#include "server/copy_detection/likeness.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace chicane {
namespace {

constexpr int tenth_ticks = 24;

// Of the means over a tenth, in steps: 0.2% of full lock, and 0.8% of a pedal's travel.
constexpr int steer_tolerance = 4;
constexpr int pedal_tolerance = 2;

/// A control starts, stops or turns round. Two drivers seldom do that in the very same tick.
constexpr int sharp_points = 4;
/// A pedal moves gently. Controls that rest, or steering alone, are much the same for everybody.
constexpr int gentle_points = 1;
constexpr int mismatch_points = -20;

// What makes a stretch telling. `test_copies --no-skip` measures how near honest laps come.
constexpr float telling_exact_points = 80;
constexpr float telling_close_points = 280;
/// Of all of the lap but its flat-out straights, within half of the tolerances. It is for laps that
/// score few points, as on an oval.
constexpr float telling_share = 0.9F;
/// In a lap with less than this of anything else, the straights count too.
constexpr int least_corner_tenths = 30;

/// A tenth of the lap, beside one of the original.
struct Tenth {
  int tick = 0;  // From the start of the lap.
  int points = 0;
  bool is_straight = false;
  bool is_close = false;
  bool is_very_close = false;
  /// Close, and off by just as much as the tenth before.
  bool is_exact = false;
};

bool is_within(ControlSums difference, int tolerances) {
  return std::abs(difference.steer) <= tolerances * steer_tolerance * tenth_ticks &&
         std::abs(difference.pedal) <= tolerances * pedal_tolerance * tenth_ticks;
}

/// For agreeing with the tenth that starts at `tick`, which has two tenths before it.
int points_for(const InputTrace& inputs, int tick) {
  const ControlSums last = inputs.sum(tick - tenth_ticks, tenth_ticks);
  const ControlSums change = inputs.sum(tick, tenth_ticks) - last;
  const ControlSums last_change = last - inputs.sum(tick - 2 * tenth_ticks, tenth_ticks);
  if (!is_within(change - last_change, 4)) {
    return sharp_points;
  }
  return std::abs(change.pedal) >= tenth_ticks ? gentle_points : 0;
}

/// The lap's tick t lies beside the original's t + `offset`.
std::vector<Tenth> side_by_side(const DrivenLap& lap, const InputTrace& original, int offset) {
  constexpr ControlSums flat_out{.pedal = full_pedal * tenth_ticks};
  std::vector<Tenth> tenths;
  tenths.reserve((lap.inputs.ticks() - lap.first_tick) / tenth_ticks);
  ControlSums last_difference;
  for (int tick = lap.first_tick; tick + tenth_ticks <= lap.inputs.ticks(); tick += tenth_ticks) {
    const ControlSums own = lap.inputs.sum(tick, tenth_ticks);
    Tenth& tenth = tenths.emplace_back(
        Tenth{.tick = tick - lap.first_tick, .is_straight = is_within(own - flat_out, 4)});
    const int beside = tick + offset;
    if (beside >= 2 * tenth_ticks && beside + tenth_ticks <= original.ticks()) {
      const ControlSums difference = own - original.sum(beside, tenth_ticks);
      tenth.is_close = is_within(difference, 1);
      tenth.is_very_close = is_within({2 * difference.steer, 2 * difference.pedal}, 1);
      tenth.is_exact = tenth.is_close && difference == last_difference;
      tenth.points = tenth.is_close ? points_for(original, beside) : 0;
      last_difference = difference;
    }
  }
  return tenths;
}

SharedStretch best_segment(std::span<const Tenth> tenths, bool Tenth::* agrees,
                           float telling_points) {
  SharedStretch best;
  int first_tick = 0;
  int points = 0;
  for (const Tenth& tenth : tenths) {
    const int end_tick = tenth.tick + tenth_ticks;
    points += tenth.*agrees ? tenth.points : mismatch_points;
    if (points < 0) {
      points = 0;
      first_tick = end_tick;
    } else if (const float evidence = static_cast<float>(points) / telling_points;
               evidence >= best.evidence) {
      best = {first_tick, end_tick, evidence};
    }
  }
  return best;
}

SharedStretch whole_lap(std::span<const Tenth> tenths) {
  const bool has_corners =
      std::ranges::count(tenths, false, &Tenth::is_straight) >= least_corner_tenths;
  float counted = 0;
  float shared = 0;
  for (const Tenth& tenth : tenths) {
    if (!tenth.is_straight || !has_corners) {
      ++counted;
      shared += tenth.is_very_close ? 1 : 0;
    }
  }
  return tenths.empty()
             ? SharedStretch()
             : SharedStretch{0, tenths.back().tick + tenth_ticks, shared / counted / telling_share};
}

/// Where in its range of starts the probe fits the original best.
int offset_of(const ProbeHit& hit, const InputTrace& copy, const InputTrace& original) {
  int best_start = hit.probe.first_tick;
  int least_misfit = std::numeric_limits<int>::max();
  for (int start = hit.probe.first_tick; start <= hit.probe.last_tick; ++start) {
    int misfit = 0;
    for (int tick = 0; tick < probe_ticks && misfit < least_misfit; tick += tenth_ticks) {
      const ControlSums difference =
          copy.sum(start + tick, tenth_ticks) - original.sum(hit.stored_tick + tick, tenth_ticks);
      misfit += std::abs(difference.steer) + std::abs(difference.pedal);
    }
    if (misfit < least_misfit) {
      least_misfit = misfit;
      best_start = start;
    }
  }
  return hit.stored_tick - best_start;
}

}  // namespace

SharedStretch shared_stretch(const DrivenLap& lap, const InputTrace& original,
                             std::span<const ProbeHit> hits) {
  std::set<int> offsets;
  for (const ProbeHit& hit : hits) {
    if (hit.stored_tick >= 0 && hit.stored_tick + probe_ticks <= original.ticks()) {
      offsets.insert(offset_of(hit, lap.inputs, original));
    }
  }
  SharedStretch best;
  for (const int offset : offsets) {
    const std::vector<Tenth> tenths = side_by_side(lap, original, offset);
    best = std::ranges::max(
        {best, best_segment(tenths, &Tenth::is_exact, telling_exact_points),
         best_segment(tenths, &Tenth::is_close, telling_close_points), whole_lap(tenths)},
        {}, &SharedStretch::evidence);
  }
  return best;
}

}  // namespace chicane
