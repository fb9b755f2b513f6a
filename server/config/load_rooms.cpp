#include "server/config/load_rooms.hpp"

#include <algorithm>

#include "shared/cli/content_options.hpp"
#include "shared/cli/passwords.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {
namespace {

template <class Enumeration>
Enumeration named(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<Enumeration>(std::ranges::find(names, name) - names.begin());
}

RaceSettings session_of(SessionKind kind, int laps, int seconds) {
  return {.kind = kind,
          .laps = static_cast<std::uint32_t>(laps),
          .duration_ticks = static_cast<Tick>(seconds) * ticks_per_second};
}

std::vector<RaceSettings> sessions_of(const RoomConfig& room, bool once) {
  if (named<Mode>(mode_names, room.mode) == Mode::time_trial) {
    return {session_of(SessionKind::race, room.laps == 0 && once ? default_laps : room.laps, 0)};
  }
  std::vector<RaceSettings> sessions;
  if (room.practice_s > 0) {
    sessions.push_back(session_of(SessionKind::practice, 0, room.practice_s));
  }
  if (room.qualifying_s > 0) {
    sessions.push_back(session_of(SessionKind::qualifying, 0, room.qualifying_s));
  }
  const bool has_length = room.laps > 0 || room.race_s > 0;
  sessions.push_back(
      session_of(SessionKind::race, has_length ? room.laps : default_laps, room.race_s));
  return sessions;
}

Status load_content(const RoomConfig& config, RoomSettings& room) {
  for (const std::string& name : config.tracks) {
    const auto track = resolve_track({.track = name, .track_options = config.track_options});
    CHICANE_TRY(track);
    room.tracks.push_back(*track);
  }
  for (const std::string& name : config.cars) {
    const auto car = resolve_car({.car = name});
    CHICANE_TRY(car);
    const std::string& called = (*car)->spec().name;
    if (std::ranges::any_of(room.cars, [&](auto& other) { return other->spec().name == called; })) {
      return fail("two cars are called '{}'; expected a name of its own for each", called);
    }
    room.cars.push_back(*car);
  }
  return {};
}

Status check_field(const RoomConfig& config, const RoomSettings& room) {
  const auto capacity = static_cast<int>(capacity_of(room));
  const char* why = capacity < config.seats ? "the grid that fits the track" : "the room's seats";
  if (config.bots + config.wait_for > capacity) {
    return fail("{} bots and {} awaited drivers; expected at most {} in all, {}", config.bots,
                config.wait_for, capacity, why);
  }
  if (config.fill_to > capacity) {
    return fail("fill_to is {}; expected at most {}, {}", config.fill_to, capacity, why);
  }
  return {};
}

/// With one seed for every start, the same names would always get the same grid. It lasts as long
/// as the process, so that reading the config again changes nothing.
std::uint64_t seed_of(const RoomConfig& config) {
  static const Secret secret = random_secret();
  const bool is_live = named<Pace>(pace_names, config.pace) == Pace::realtime;
  return config.seed.value_or(
      is_live ? from_little_endian<std::uint64_t>(derive_from(secret, config.name)) : 0);
}

Result<RoomSettings> load_room(const RoomConfig& config, bool once) {
  RoomSettings room{.name = config.name,
                    .mode = named<Mode>(mode_names, config.mode),
                    .pace = named<Pace>(pace_names, config.pace),
                    .sessions = sessions_of(config, once),
                    .world = {.damage = named<DamageMode>(damage_names, config.damage),
                              .abs_allowed = config.abs,
                              .tcs_allowed = config.tcs},
                    .seats = static_cast<std::uint32_t>(config.seats),
                    .bot_skill = named<Skill>(skill_names, config.bot_skill),
                    .admits_bots = config.allow_bots,
                    .wait_for = static_cast<std::uint32_t>(config.wait_for),
                    .start = named<StartRule>(start_names, config.start),
                    .seed = seed_of(config),
                    .once = once};
  for (int number = 1; number <= config.bots + config.fill_to; ++number) {
    (number <= config.bots ? room.bots : room.fillers)
        .push_back({.name = fmt::format("House {}", number), .bot = true});
  }
  const Result<std::string> password = load_password(config.password_file);
  CHICANE_TRY(password);
  room.password = *password;
  if (password->empty() && config.is_public == false) {
    return fail("public is false, but only a room with a password_file can be private");
  }
  CHICANE_TRY(load_content(config, room));
  const Status checked = check_field(config, room);
  return checked ? Result<RoomSettings>(std::move(room)) : checked.error();
}

}  // namespace

Result<std::vector<RoomSettings>> load_rooms(const ServerConfig& config) {
  std::vector<RoomSettings> rooms;
  for (const RoomConfig& described : config.rooms) {
    Result<RoomSettings> room = load_room(described, config.once);
    if (!room) {
      return config.file.empty()
                 ? room.error()
                 : within(fmt::format("{}: room '{}'", config.file, described.name), room.error());
    }
    rooms.push_back(*std::move(room));
  }
  return rooms;
}

PublicKey house_key(const KeyPair& server_key, std::string_view name) {
  return server_key.derive(name).public_key();
}

void give_house_keys(RoomSettings& room, const KeyPair& server_key) {
  for (std::vector<Identity>* drivers : {&room.bots, &room.fillers}) {
    for (Identity& driver : *drivers) {
      driver.key = house_key(server_key, driver.name);
    }
  }
}

}  // namespace chicane
