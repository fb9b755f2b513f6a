#include "server/room/room_settings.hpp"

#include <algorithm>

#include "shared/physics/world/spawn.hpp"

namespace chicane {

bool is_room_name(std::string_view name) {
  return !name.empty() && name.size() <= max_room_name_bytes &&
         std::ranges::all_of(name, [](char c) {
           return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                  c == '-' || c == '_';
         });
}

std::uint32_t capacity_of(const RoomSettings& settings) {
  std::uint32_t capacity = settings.seats;
  if (settings.mode == Mode::race) {
    for (const auto& track : settings.tracks) {
      capacity = std::min(capacity, grid_slots(*track));
    }
  }
  return capacity;
}

std::string describe_session(Mode mode, const RaceSettings& session) {
  const std::string_view kind = mode == Mode::race ? name_of(session.kind) : "time trial";
  const bool endless = session.laps == 0 && session.duration_ticks == 0;
  return endless ? std::string(kind) : fmt::format("{} ({})", kind, format_limits(session));
}

}  // namespace chicane
