#include "shared/race/session_log.hpp"

#include <array>

namespace chicane {

std::string_view name_of(IncidentKind kind) {
  constexpr std::array<std::string_view, 3> names{"reset", "wrong_way", "retirement"};
  return names[static_cast<std::size_t>(kind)];
}

std::string_view name_of(StopKind kind) {
  return kind == StopKind::stop ? "stop" : "drive_through";
}

std::string_view name_of(Weather weather) {
  constexpr std::array<std::string_view, 4> names{"dry", "light_rain", "rain", "heavy_rain"};
  return names[static_cast<std::size_t>(weather)];
}

}  // namespace chicane
