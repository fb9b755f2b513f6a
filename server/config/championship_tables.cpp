// Reads [[championship]] and the tables under it.
#include "server/config/endurance_keys.hpp"
#include "shared/formats/league/points_table.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_championships = 64;
constexpr std::size_t max_classes = 16;

std::vector<TomlTable> tables_up_to(const TomlTable& parent, std::string_view key,
                                    std::size_t most) {
  std::vector<TomlTable> tables = parent.tables(key);
  if (tables.size() > most) {
    parent.refuse(key, fmt::format("has {} tables; expected at most {}", tables.size(), most));
    tables.clear();
  }
  return tables;
}

/// It follows the rule for a driver's name.
void read_shown_name(const ConfigKeys& keys, std::string_view key, std::string& field) {
  keys.text(key, field);
  if (const Status checked = keys.table.has(key) ? check_name(field) : Status(); !checked) {
    keys.table.refuse(key, "is wrong: " + checked.error().message);
  }
}

void read_grid(const ConfigKeys& keys, RoundRules& round) {
  round.grid = static_cast<GridRule>(
      keys.table.choice("grid", grid_rule_names, static_cast<std::size_t>(round.grid)));
  round.reversed_places = static_cast<std::uint32_t>(
      keys.table.integer("reversed_places", 2, max_seats, round.reversed_places));
}

RoundConfig read_round(const ConfigKeys& keys, RoundConfig round) {
  RoomConfig& room = round.room;
  read_shown_name(keys, "name", round.rules.name);
  if (keys.table.has("track")) {
    room.tracks = {keys.track(room.track_options)};
  } else {
    keys.track_options(room.tracks.front().options);
  }
  if (keys.table.has("starts")) {
    round.rules.starts_unix_s = keys.table.unix_time("starts");
  }
  read_grid(keys, round.rules);

  // A length of its own replaces the room's, of whichever kind that is.
  if (keys.table.has("laps") || keys.table.has("race_s")) {
    room.laps = room.race_s = 0;
  }
  keys.number("practice_s", room.practice_s, 0, max_session_s);
  keys.number("qualifying_s", room.qualifying_s, 0, max_session_s);
  keys.number("laps", room.laps, 1, max_race_laps);
  keys.number("race_s", room.race_s, 1, max_session_s);
  keys.choice("start", room.start, start_names);
  read_endurance(keys, room);
  return round;
}

void read_rounds(const ConfigKeys& keys, const RoomConfig& room, ChampionshipConfig& championship) {
  RoundConfig usual{.room = room};
  read_grid(keys, usual.rules);
  std::int64_t latest_s = 0;
  for (const TomlTable& table : tables_up_to(keys.table, "round", max_rounds)) {
    usual.rules.name = fmt::format("Round {}", championship.rounds.size() + 1);
    const RoundConfig& round =
        championship.rounds.emplace_back(read_round({table, keys.folder}, usual));
    const std::int64_t starts_s = round.rules.starts_unix_s.value_or(latest_s);
    if (starts_s < std::exchange(latest_s, starts_s)) {
      table.refuse("starts", "is before an earlier round's; expected the rounds in their order");
    }
  }
  if (championship.rounds.empty()) {
    keys.table.miss("round", "at least one [[championship.round]]");
  } else if (championship.rules.dropped_scores >= championship.rounds.size()) {
    keys.table.refuse("dropped_scores", "leaves no score; expected fewer than there are rounds");
  }
}

void read_classes(const ConfigKeys& keys, ChampionshipRules& rules) {
  for (const TomlTable& table : tables_up_to(keys.table, "class", max_classes)) {
    CarClass listed{table.text("name")};
    read_shown_name({table}, "name", listed.name);
    listed.cars = table.has("cars") ? table.texts("cars") : listed.cars;
    ConfigKeys{table}.number("ballast_kg", listed.ballast_kg, 0, max_ballast_kg);
    if (std::ranges::count(rules.classes, listed.name, &CarClass::name) > 0) {
      table.refuse("name", "is that of an earlier class; expected a name of its own");
    }
    rules.classes.push_back(std::move(listed));
  }
}

void read_success_ballast(const TomlTable& table, ChampionshipRules& rules) {
  constexpr std::string_view key = "success_ballast_kg";
  if (table.has(key)) {
    rules.success_ballast_kg = table.integers(key, 0, max_ballast_kg);
  }
  if (const std::size_t places = rules.success_ballast_kg.size(); places > max_seats) {
    table.refuse(key, fmt::format("has {} places; expected at most {}", places, max_seats));
  }
}

SeasonEntry read_entry(const TomlTable& table) {
  return {.key = table.text("key"),
          .name = table.text("name"),
          .number = static_cast<int>(table.integer("number", 1, max_car_number, 0)),
          .car = table.text("car", ""),
          .team = table.text("team", ""),
          .car_class = table.text("class", ""),
          .configured = true};
}

const RoomConfig& read_host(const ConfigKeys& keys, const std::vector<RoomConfig>& rooms) {
  const std::string name =
      rooms.size() == 1 ? keys.table.text("room", rooms.front().name) : keys.table.text("room");
  const auto room = std::ranges::find(rooms, name, &RoomConfig::name);
  if (room == rooms.end()) {
    if (keys.table.has("room")) {
      keys.table.refuse("room",
                        fmt::format("is {}; expected the name of a [[room]]", excerpt(name)));
    }
    return rooms.front();
  }
  if (room->mode != "race") {
    keys.table.refuse("room", "is a time trial; expected a room whose mode is \"race\"");
  }
  return *room;
}

/// An error about a file names it, so a URL that was put here would reach the log.
void read_webhook_file(const ConfigKeys& keys, std::string& field) {
  constexpr std::string_view key = "discord_webhook_file";
  if (keys.table.text(key, "").find("://") != std::string::npos) {
    keys.table.refuse(key,
                      "is a URL, which is a secret; expected the name of a file that holds it");
  }
  keys.path(key, field);
}

ChampionshipConfig read_championship(const ConfigKeys& keys, const std::vector<RoomConfig>& rooms) {
  const TomlTable& table = keys.table;
  ChampionshipConfig championship;
  ChampionshipRules& rules = championship.rules;
  rules.name = table.text("name");
  keys.short_name(rules.name);
  rules.title = rules.name;
  read_shown_name(keys, "title", rules.title);
  rules.points = table.has("points") ? table.integers("points", 0, max_points) : usual_points();
  if (rules.points.empty() || rules.points.size() > max_seats) {
    table.refuse("points",
                 fmt::format("has {} places; expected 1 to {}", rules.points.size(), max_seats));
  }
  keys.number("pole_points", rules.pole_points, 0, max_points);
  keys.number("fastest_lap_points", rules.fastest_lap_points, 0, max_points);
  rules.dropped_scores =
      static_cast<std::uint32_t>(table.integer("dropped_scores", 0, max_rounds, 0));
  read_success_ballast(table, rules);
  keys.flag("sign_up", rules.takes_sign_ups);
  read_webhook_file(keys, championship.discord_webhook_file);
  read_classes(keys, rules);

  const RoomConfig& room = read_host(keys, rooms);
  championship.room = room.name;
  read_rounds(keys, room, championship);
  std::ranges::transform(tables_up_to(table, "entry", max_season_entries),
                         std::back_inserter(championship.entries), read_entry);
  return championship;
}

}  // namespace

void read_championships(const ConfigKeys& keys, ServerConfig& config) {
  for (const TomlTable& table : tables_up_to(keys.table, "championship", max_championships)) {
    ChampionshipConfig championship = read_championship({table, keys.folder}, config.rooms);
    for (const ChampionshipConfig& earlier : config.championships) {
      if (table.has("name") && earlier.rules.name == championship.rules.name) {
        table.refuse("name", "is that of an earlier championship; expected a name of its own");
      }
    }
    config.championships.push_back(std::move(championship));
  }
}

}  // namespace chicane
