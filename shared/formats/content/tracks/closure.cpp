#include "shared/formats/content/tracks/closure.hpp"

#include "shared/formats/content/tracks/curve.hpp"

namespace chicane {
namespace {

/// The step from a line's last point to its first.
struct Gap {
  double length_m = 0;
  double entry_turn_deg = 180;
  double exit_turn_deg = 180;
};

Gap gap_of(const std::vector<Plan>& places) {
  const Plan step = places.front() - places.back();
  const std::vector<std::size_t> kept = spaced_out(places);
  if (kept.size() < 3) {
    return {length(step)};
  }
  return {length(step), turn_deg(places[kept.back()] - places[kept[kept.size() - 2]], step),
          turn_deg(step, places[kept[1]] - places.front())};
}

}  // namespace

bool plainly_closes(const std::vector<Plan>& places) {
  constexpr double straight_on_deg = 20;
  const Gap gap = gap_of(places);
  return gap.length_m <= always_closes_m ||
         max(gap.entry_turn_deg, gap.exit_turn_deg) < straight_on_deg;
}

Status check_closed(const std::vector<Plan>& places) {
  // The last side of an even triangle is half of the other two, and that of a rectangle turns by
  // 180 degrees. The chord of a corner exceeds both.
  constexpr double corner_gap_share = 0.55;
  constexpr double corner_gap_turn_deg = 200;
  if (plainly_closes(places)) {
    return {};
  }
  double longest_m = 0;
  for (std::size_t i = 1; i < places.size(); ++i) {
    longest_m = max(longest_m, length(places[i] - places[i - 1]));
  }
  const Gap gap = gap_of(places);
  const double line_m = perimeter_m(places) - gap.length_m;
  const bool is_corner = places.size() > 2 && gap.length_m > corner_gap_share * line_m &&
                         gap.entry_turn_deg + gap.exit_turn_deg > corner_gap_turn_deg;
  if (is_corner || gap.length_m > 2 * longest_m) {
    return open_line(line_m, gap.length_m);
  }
  return {};
}

Error open_line(double line_m, double gap_m) {
  return fail(
      "the line does not close: it is open, and after {:.0f} m it ends {:.0f} m from its start; "
      "expected a whole lap, or the first point again",
      line_m, gap_m);
}

}  // namespace chicane
