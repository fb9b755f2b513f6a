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

// A plan may come just before the settings that have its round.
const EnduranceOptions& endurance_of(const RoomSettings& settings, const Fixture* fixture) {
  for (const ChampionshipSettings& championship : settings.championships) {
    if (fixture != nullptr && championship.rules.name == fixture->championship &&
        fixture->round <= championship.endurance.size()) {
      return championship.endurance[fixture->round - 1];
    }
  }
  return settings.endurance;
}

std::uint32_t revision_of(const RoomSettings& settings) {
  bool is_sprint = settings.endurance.is_sprint();
  for (const ChampionshipSettings& championship : settings.championships) {
    is_sprint =
        is_sprint && std::ranges::all_of(championship.endurance, &EnduranceOptions::is_sprint);
  }
  return is_sprint ? base_physics_revision : conditions_revision;
}

std::string describe_session(Mode mode, const RaceSettings& session) {
  const std::string_view kind = mode == Mode::race ? name_of(session.kind) : "time trial";
  const bool endless = session.laps == 0 && session.duration_ticks == 0;
  return endless ? std::string(kind) : fmt::format("{} ({})", kind, format_limits(session));
}

}  // namespace chicane
