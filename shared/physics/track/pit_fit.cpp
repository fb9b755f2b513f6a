// Finds a place for a pit lane: of all that pass the start line, the longest and straightest.
#include <algorithm>
#include <optional>
#include <string>

#include "shared/physics/math/float_environment.hpp"
#include "shared/physics/track/pit_lane.hpp"
#include "shared/physics/track/pit_site.hpp"

namespace chicane {
namespace {

/// A racing car loses about 18 s in a lane of this length at the usual limit, as in Formula 1.
constexpr float usual_length_m = 620;
/// A shorter lane takes a lower limit, so that its wall still takes this long to pass.
constexpr float wanted_wall_s = 19;
/// Lower limits than this are only for a lane that does not fit otherwise.
constexpr std::uint32_t slow_limit_kph = 50;
constexpr std::uint32_t limit_step_kph = 10;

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

/// Every place for a lane across the start line, or else the one that is wished.
std::vector<PitLaneSpec> list_places(const PitLaneWish& wish, std::int32_t wanted_m) {
  if (wish.entry_m && wish.exit_m) {
    return {{.entry_m = *wish.entry_m, .exit_m = *wish.exit_m}};
  }
  std::vector<PitLaneSpec> places;
  for (std::int32_t length_m = wanted_m;;
       length_m = std::max(length_m - length_step_m, min_pit_lane_m)) {
    for (std::int32_t before_m = 0; before_m <= length_m; before_m += station_step_m) {
      places.push_back({.entry_m = -before_m, .exit_m = length_m - before_m});
    }
    if (length_m <= min_pit_lane_m) {
      return places;
    }
  }
}

/// With the wished limit, or else the highest that suits its length and at which it is no gain.
Result<PitLane> with_limit(const PitSite& site, PitLaneSpec spec, const PitLaneWish& wish) {
  if (wish.limit_kph) {
    spec.limit_kph = static_cast<std::uint32_t>(*wish.limit_kph);
    return lay_out_pit_lane(site, spec);
  }
  const float wall_m = static_cast<float>(spec.exit_m - spec.entry_m) - 2 * pit_taper_m(spec);
  spec.limit_kph = usual_pit_limit_kph;
  while (spec.limit_kph > slow_limit_kph &&
         static_cast<float>(spec.limit_kph) * mps_per_kph * wanted_wall_s > wall_m) {
    spec.limit_kph -= limit_step_kph;
  }
  for (;; spec.limit_kph -= limit_step_kph) {
    Result<PitLane> lane = lay_out_pit_lane(site, spec);
    if (lane || spec.limit_kph == min_pit_limit_kph) {
      return lane;
    }
  }
}

/// The cheapest that fits on one side. The error is that of the cheapest of all.
Result<Candidate> fit_side(const Track& track, bool on_left, const PitLaneWish& wish,
                           std::int32_t wanted_m) {
  const PitSite site =
      survey_pit_site(track, on_left, static_cast<float>(wish.entry_m.value_or(-wanted_m)),
                      static_cast<float>(wish.exit_m.value_or(wanted_m)));
  std::vector<Candidate> candidates;
  for (PitLaneSpec spec : list_places(wish, wanted_m)) {
    spec.on_left = on_left;
    candidates.push_back({spec, cost_of(site, spec, wanted_m)});
  }
  std::ranges::stable_sort(candidates, {}, &Candidate::cost);
  for (const auto& [spec, cost] : candidates) {
    if (const Result<PitLane> lane = with_limit(site, spec, wish)) {
      return Candidate{lane->spec, cost};
    }
  }
  return fail("on the {}, {}", on_left ? "left" : "right",
              with_limit(site, candidates.front().spec, wish).error().message);
}

Status check_wish(const Track& track, const PitLaneWish& wish) {
  if (wish.entry_m.has_value() != wish.exit_m.has_value()) {
    return fail("the pit lane has only one end; expected both its entry and its exit, or neither");
  }
  return check_pit_numbers(
      track, {.entry_m = wish.entry_m.value_or(0),
              .exit_m = wish.exit_m.value_or(min_pit_lane_m),
              .limit_kph = static_cast<std::uint32_t>(wish.limit_kph.value_or(min_pit_limit_kph))});
}

}  // namespace

Result<PitLaneSpec> fit_pit_lane(const Track& track, std::uint32_t seats, const PitLaneWish& wish) {
  const FloatEnvironment environment;
  CHICANE_TRY(check_wish(track, wish));
  const Track plain = without_pit_lane(track);
  std::optional<Candidate> best;
  std::string causes;
  for (const bool on_left : {true, false}) {
    if (wish.on_left.value_or(on_left) != on_left) {
      continue;
    }
    const Result<Candidate> found = fit_side(plain, on_left, wish, wanted_length_m(track, seats));
    if (!found) {
      causes += (causes.empty() ? "" : "; ") + found.error().message;
    } else if (!best || found->cost < best->cost) {
      best = *found;
    }
  }
  if (best) {
    return best->spec;
  }
  if (wish.entry_m && wish.exit_m) {
    return fail("no pit lane fits from {} m to {} m: {}", *wish.entry_m, *wish.exit_m, causes);
  }
  return fail(
      "no pit lane fits beside the start line: {}. Put one elsewhere with --track-pit-entry-m and "
      "--track-pit-exit-m, move the line with --track-start-m, or race without one",
      causes);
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
