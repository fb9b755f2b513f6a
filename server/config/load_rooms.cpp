#include "server/config/load_rooms.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "server/config/endurance_races.hpp"
#include "server/feeds/discord_webhook.hpp"
#include "server/league/entry_rules.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/passwords.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/formats/league/ballast.hpp"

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

Status load_tracks(const RoomConfig& config, RoomSettings& room) {
  for (const auto& [source, options] : config.tracks) {
    const auto track = resolve_track({.track = source, .track_options = options});
    CHICANE_TRY(track);
    room.tracks.push_back(*track);
  }
  return {};
}

Status load_cars(const RoomConfig& config, RoomSettings& room) {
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

/// Adds its track to the room's, unless that has it.
Result<RoundRules> load_round(const RoundConfig& config, RoomSettings& room) {
  const auto& [source, options] = config.room.tracks.front();
  const auto track = resolve_track({.track = source, .track_options = options});
  CHICANE_TRY(track);
  const ContentId id = track_id((*track)->spec());
  const auto known =
      std::ranges::find(room.tracks, id, [](const auto& other) { return track_id(other->spec()); });
  if (known == room.tracks.end()) {
    room.tracks.push_back(*track);
  } else if ((*known)->spec().placed_pit_lane != (*track)->spec().placed_pit_lane) {
    // A round names its track by the id alone.
    return fail(
        "the track '{}' has another pit lane in the room's tracks or in an earlier round; expected "
        "the same track_pit_ keys for each",
        (*track)->spec().name);
  }
  RoundRules round = config.rules;
  round.track = printable((*track)->spec().name);
  round.track_id = format_hex(id);
  round.sessions = sessions_of(config.room, false);
  round.start = config.room.start;
  return round;
}

Status load_championship(const ChampionshipConfig& config, RoomSettings& room) {
  auto& [rules, entries, webhook_url, endurance] =
      room.championships.emplace_back(ChampionshipSettings{config.rules});
  if (!config.discord_webhook_file.empty()) {
    const Result<std::string> url = load_webhook_url(config.discord_webhook_file);
    CHICANE_TRY(within("discord_webhook_file", url));
    webhook_url = *url;
  }
  for (const auto& car : room.cars) {
    rules.cars.push_back(printable(car->spec().name));
    if (const float own_kg = car->spec().chassis.mass_kg;
        static_cast<float>(heaviest_ballast_kg(rules)) > own_kg) {
      return fail("a driver could get {} kg of ballast; expected at most {} kg, the mass of {}",
                  heaviest_ballast_kg(rules), own_kg, excerpt(car->spec().name));
    }
  }
  for (const CarClass& listed : rules.classes) {
    for (const std::string& car : listed.cars) {
      if (std::ranges::count(rules.cars, car) == 0) {
        return fail("class {} has the car {}; expected one of the room's: {}", excerpt(listed.name),
                    excerpt(car), fmt::join(rules.cars, ", "));
      }
    }
  }
  for (const RoundConfig& described : config.rounds) {
    const Result<RoundRules> round =
        within(fmt::format("round {}", rules.rounds.size() + 1), load_round(described, room));
    CHICANE_TRY(round);
    rules.rounds.push_back(*round);
    endurance.push_back(described.room.endurance);
    endurance.back().ballast = heaviest_ballast_kg(rules) > 0;
  }
  for (const SeasonEntry& given : config.entries) {
    Result<SeasonEntry> entry = completed_entry(rules, entries, given);
    if (entry && find_entry(entries, entry->key) != nullptr) {
      entry = fail("its key is that of an earlier entry");
    }
    CHICANE_TRY(within(fmt::format("the entry of {}", excerpt(given.name)), entry));
    entries.push_back(*entry);
  }
  return {};
}

/// A room with a championship races only on the tracks of its rounds.
Status load_content(const ServerConfig& server, const RoomConfig& config, RoomSettings& room) {
  CHICANE_TRY(load_cars(config, room));
  for (const ChampionshipConfig& championship : server.championships) {
    if (championship.room == config.name) {
      CHICANE_TRY(within(fmt::format("championship '{}'", championship.rules.name),
                         load_championship(championship, room)));
    }
  }
  if (room.championships.empty()) {
    return config.closed ? fail("closed is true, but no championship gives it an entry list")
                         : load_tracks(config, room);
  }
  return room.mode == Mode::race ? Status() : fail("a time trial cannot host a championship");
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

/// Without its password, tracks and cars.
RoomSettings bare_room(const RoomConfig& config, bool once) {
  RoomSettings room{.name = config.name,
                    .mode = named<Mode>(mode_names, config.mode),
                    .pace = named<Pace>(pace_names, config.pace),
                    .sessions = sessions_of(config, once),
                    .world = {.damage = named<DamageMode>(damage_names, config.damage),
                              .abs_allowed = config.abs,
                              .tcs_allowed = config.tcs},
                    .endurance = config.endurance,
                    .seats = static_cast<std::uint32_t>(config.seats),
                    .bot_skill = named<Skill>(skill_names, config.bot_skill),
                    .admits_bots = config.allow_bots,
                    .wait_for = static_cast<std::uint32_t>(config.wait_for),
                    .start = named<StartRule>(start_names, config.start),
                    .seed = seed_of(config),
                    .once = once,
                    .entrants_only = config.closed};
  for (int number = 1; number <= config.bots + config.fill_to; ++number) {
    (number <= config.bots ? room.bots : room.fillers)
        .push_back({.name = house_name(number), .bot = true});
  }
  return room;
}

Result<RoomSettings> load_room(const ServerConfig& server, const RoomConfig& config) {
  RoomSettings room = bare_room(config, server.once);
  const Result<std::string> password = load_password(config.password_file);
  CHICANE_TRY(password);
  room.password = *password;
  room.opens_its_past = password->empty() && config.is_public == true;
  if (password->empty() && config.is_public == false) {
    return fail("public is false, but only a room with a password_file can be private");
  }
  CHICANE_TRY(load_content(server, config, room));
  CHICANE_TRY(check_field(config, room));
  CHICANE_TRY(check_endurance(room));
  return room;
}

}  // namespace

Result<std::vector<RoomSettings>> load_rooms(const ServerConfig& config) {
  std::vector<RoomSettings> rooms;
  for (const RoomConfig& described : config.rooms) {
    Result<RoomSettings> room = load_room(config, described);
    if (!room) {
      return config.file.empty()
                 ? room.error()
                 : within(fmt::format("{}: room '{}'", config.file, described.name), room.error());
    }
    rooms.push_back(*std::move(room));
  }
  return rooms;
}

Result<RoomSettings> load_lone_room(const RoomConfig& config) {
  return load_room({}, config);
}

Result<RoomSettings> room_at(const RoomConfig& config, const Venue& venue) {
  RoomSettings room = bare_room(config, false);
  room.tracks = {venue.track};
  room.cars = venue.models;
  CHICANE_TRY(check_field(config, room));
  CHICANE_TRY(check_endurance(room));
  return room;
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
