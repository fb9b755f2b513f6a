// Finds a place for a pit lane: of all that pass the start line, the longest and straightest.
#include <algorithm>
#include <optional>

#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/track/pit_site.hpp"

namespace chicane {
namespace {

/// At the usual limit, a racing car loses about 18 s in a lane of this length, as in Formula 1.
constexpr float usual_length_m = 620;
/// A shorter lane than this takes a lower limit, as tight ones do in Formula 1.
constexpr std::int32_t shortest_at_usual_limit_m = 560;
constexpr std::array<std::uint32_t, 4> limits_kph{usual_pit_limit_kph, 60, 40, min_pit_limit_kph};

constexpr std::int32_t length_step_m = 30;
constexpr std::int32_t station_step_m = 10;

struct Candidate {
  PitLaneSpec spec;
  float cost = 0;
};

/// On a short lap it is a quarter of it, or as much more as a useful lane needs.
std::int32_t wanted_length_m(const Track& track, std::uint32_t seats) {
  constexpr float useful_m = 180;
  const float full_m = max(usual_length_m, pit_lane_length_m(seats, usual_pit_limit_kph) + 1);
  return static_cast<std::int32_t>(
      min(clamp(track.length_m() / 4, useful_m, full_m), max_pit_share_of_lap * track.length_m()));
}

/// In radians of bend, which is what matters most: a wall in a bend takes away its run-off.
float cost_of(const PitSite& site, const PitLaneSpec& spec, std::int32_t wanted_m) {
  constexpr float shortness_cost = 3;
  constexpr float off_centre_cost = 0.2F;
  constexpr float inside_cost = 1.2F;

  const auto entry_m = static_cast<float>(spec.entry_m);
  const auto exit_m = static_cast<float>(spec.exit_m);
  const float missing = 1 - (exit_m - entry_m) / static_cast<float>(wanted_m);
  float cost = shortness_cost * square(missing) +
               off_centre_cost * square((entry_m + exit_m) / (exit_m - entry_m));
  for (const SiteNode& node : site.nodes) {
    const float shared_m =
        min(node.station_m + node.length_m, exit_m) - max(node.station_m, entry_m);
    cost += max(node.turn_rad * inside_cost, -node.turn_rad) * saturate(shared_m / node.length_m);
  }
  return cost;
}

void list_candidates(const PitSite& site, bool on_left, std::int32_t wanted_m,
                     std::vector<Candidate>& candidates) {
  for (std::int32_t length_m = wanted_m;;
       length_m = std::max(length_m - length_step_m, min_pit_lane_m)) {
    for (std::int32_t before_m = 0; before_m <= length_m; before_m += station_step_m) {
      const PitLaneSpec spec{
          .on_left = on_left, .entry_m = -before_m, .exit_m = length_m - before_m};
      candidates.push_back({spec, cost_of(site, spec, wanted_m)});
    }
    if (length_m == min_pit_lane_m) {
      return;
    }
  }
}

/// With the highest limit that suits its length, and at which it is no gain.
Result<PitLane> with_best_limit(const PitSite& site, PitLaneSpec spec) {
  std::size_t index = spec.exit_m - spec.entry_m < shortest_at_usual_limit_m ? 1 : 0;
  for (;; ++index) {
    spec.limit_kph = limits_kph[index];
    Result<PitLane> lane = lay_out_pit_lane(site, spec);
    if (lane || index + 1 == limits_kph.size()) {
      return lane;
    }
  }
}

}  // namespace

Result<PitLaneSpec> fit_pit_lane(const Track& track, std::uint32_t seats) {
  if (track.pit_lane()) {
    return fit_pit_lane(*Track::build(track.spec()), seats);
  }
  const FloatEnvironment environment;
  const PitLaneSpec shortest{.entry_m = -min_pit_lane_m / 2, .exit_m = min_pit_lane_m / 2};
  if (const Status numbers = check_pit_numbers(track, shortest); !numbers) {
    return fail("{}. Race on a longer track, or set pit_lane = false", numbers.error().message);
  }
  const std::int32_t wanted_m = wanted_length_m(track, seats);
  const auto reach_m = static_cast<float>(wanted_m);
  const PitSite left = survey_pit_site(track, true, -reach_m, reach_m);
  const PitSite right = survey_pit_site(track, false, -reach_m, reach_m);

  std::vector<Candidate> candidates;
  list_candidates(right, false, wanted_m, candidates);
  list_candidates(left, true, wanted_m, candidates);
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);
  for (const Candidate& candidate : candidates) {
    if (const Result<PitLane> lane =
            with_best_limit(candidate.spec.on_left ? left : right, candidate.spec)) {
      return lane->spec;
    }
  }
  const auto cause = [&](const PitSite& site, bool on_left) {
    const auto best = std::ranges::find(
        candidates, on_left, [](const Candidate& candidate) { return candidate.spec.on_left; });
    return with_best_limit(site, best->spec).error().message;
  };
  return fail(
      "no pit lane fits beside the start line: on the left, {}; on the right, {}. Place one "
      "elsewhere, move the start line, or set pit_lane = false",
      cause(left, true), cause(right, false));
}

Result<PitLaneSpec> choose_pit_lane(const Track& track, std::uint32_t seats) {
  const std::optional<PitLaneSpec>& placed = track.spec().placed_pit_lane;
  if (!placed) {
    return fit_pit_lane(track, seats);
  }
  CHICANE_TRY(with_pit_lane(track, *placed));
  return *placed;
}

}  // namespace chicane
