#include "server/room/note_taker.hpp"

#include "shared/base/format.hpp"
#include "shared/formats/content/canonical/content_id.hpp"

namespace chicane {
namespace {

/// A paused session adds nothing to its replay, so only its notes show when the server last ran.
constexpr std::chrono::seconds heartbeat_interval{5};

}  // namespace

std::string settings_digest(const RoomSettings& settings, std::string_view track_id,
                            const RaceSettings& session, const Fixture* fixture) {
  const WorldSettings& world = settings.world;
  std::string text = fmt::format(
      "{} {} {} {} {} {} {} {} {} {} {} {} {}", track_id, static_cast<int>(settings.mode),
      static_cast<int>(settings.pace), static_cast<int>(session.kind), session.laps,
      session.duration_ticks, static_cast<int>(world.damage), world.abs_allowed, world.tcs_allowed,
      settings.seats, settings.bots.size(), settings.fillers.size(),
      static_cast<int>(settings.bot_skill));
  for (const auto& car : settings.cars) {
    text += ' ' + format_hex(car_id(car->spec()));
  }
  const EnduranceOptions& endurance = endurance_of(settings, fixture);
  text += fmt::format(" {} {} {} {} {} {} {}", endurance.fuel_rate, endurance.wear_rate,
                      endurance.stops, endurance.random_rain, endurance.has_pit_lane(),
                      endurance.has_flags(), endurance.ballast);
  for (const auto& [at_s, rain] : endurance.forecast.points()) {
    text += fmt::format(" {}:{}", at_s, rain);
  }
  return format_hex(content_id(bytes_of(text)));
}

void NoteTaker::update(const RoomState& room, Instant now) {
  if (room.settings().mode != Mode::race || room.settings().pace != Pace::realtime) {
    return;
  }
  const bool is_paused = room.pause.is_held();
  const bool has_toggled = std::exchange(was_paused_, is_paused) != is_paused;
  if (room.session->take_seating_change() || has_toggled ||
      (room.pause.is_on() && now >= heartbeat_at_)) {
    heartbeat_at_ = now + heartbeat_interval;
    write(room);
  }
}

void NoteTaker::write(const RoomState& room) {
  const Programme& programme = room.programme;
  SessionNotes notes = room.session->notes();
  notes.room = room.settings().name;
  notes.settings_digest = settings_digest(room.settings(), programme.round().track_id,
                                          programme.session(), programme.fixture());
  if (const SeasonPlan* season = programme.season()) {
    notes.fixture = season->fixture;
  } else {
    notes.place = programme.place();
  }
  notes.paused = room.pause.is_held();
  room.context.observer.session_noted(notes);
}

}  // namespace chicane
