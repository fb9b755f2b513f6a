#include "client/scr/unfinished.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace chicane {

std::optional<std::string> why_unfinished(const Heat& heat, std::uint32_t seat) {
  if (!heat.has_race() || heat.race().phase() != RacePhase::over) {
    return std::nullopt;
  }
  const Standing* own = heat.race().entry_in(seat);
  if (own == nullptr || own->status == RaceStatus::finished) {
    return std::nullopt;
  }
  const std::string what =
      fmt::format("the car did not finish, and got {:.0f} m", std::max(own->distance_m, 0.0));
  if (own->status == RaceStatus::retired) {
    return what + "; it was taken off the track";
  }
  const std::span<const Standing> entries = heat.race().entries();
  if (std::ranges::count(entries, RaceStatus::finished, &Standing::status) > 0) {
    return what + "; the race ended after another car had won";
  }
  return fmt::format("{}; the race was given up, since no car gained ground for {} s", what,
                     race_stall_ticks / ticks_per_second);
}

}  // namespace chicane
