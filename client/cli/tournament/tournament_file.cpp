#include "client/cli/tournament/tournament_file.hpp"

#include <algorithm>
#include <numeric>

#include "client/cli/tournament/entrant_command.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/cli/output.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/formats/league/points_table.hpp"
#include "shared/physics/world/damage_names.hpp"
#include "shared/physics/world/spawn.hpp"
#include "shared/text/toml_table.hpp"

namespace chicane {
namespace {

constexpr std::int64_t tournament_version = 1;
constexpr double usual_join_limit_s = 20;
constexpr double longest_join_limit_s = 3600;

void check_length(const TomlTable& table, std::string_view key, std::size_t length,
                  std::size_t most) {
  if (table.has(key) && (length == 0 || length > most)) {
    table.refuse(key, fmt::format("has {} items; expected 1 to {}", length, most));
  }
}

/// Each is a built-in name, or a path from the folder.
std::vector<std::string> read_content_names(const TomlTable& table, std::string_view key,
                                            std::size_t most, const auto& builtin,
                                            const std::filesystem::path& folder) {
  std::vector<std::string> names = table.texts(key);
  check_length(table, key, names.size(), most);
  for (std::string& name : names) {
    if (std::ranges::count(builtin, name) == 0) {
      name = (folder / name).string();
    }
  }
  return names;
}

Status check_entrant_name(const std::string& name, std::span<const TournamentEntrant> earlier) {
  CHICANE_TRY(check_name(name));
  if (parse_public_key(name)) {
    return fail("a server would take it for a key");
  }
  for (const TournamentEntrant& other : earlier) {
    if (check_name(other.name) && folded_name(other.name) == folded_name(name)) {
      return fail("an earlier entrant is called '{}'", other.name);
    }
  }
  return {};
}

TournamentEntrant read_entrant(const TomlTable& table, std::span<const TournamentEntrant> earlier) {
  TournamentEntrant entrant{table.text("name"), table.texts("command")};
  if (const Status named = check_entrant_name(entrant.name, earlier); table.has("name") && !named) {
    table.refuse("name", "cannot be used: " + named.error().message);
  }
  if (table.has("command") && (entrant.command.empty() || entrant.command.front().empty())) {
    table.refuse("command", "names no program; expected a program and its arguments");
  }
  for (const std::string& word : entrant.command) {
    if (word.find('\0') != std::string::npos) {
      table.refuse("command", "has a zero byte, which no program can be given");
    }
  }
  return entrant;
}

std::vector<TournamentEntrant> read_entrants(const TomlTable& top) {
  std::vector<TomlTable> tables = top.tables("entrant");
  if (!top.has("entrant")) {
    top.miss("entrant", "[[entrant]] tables, each with a name and a command");
  }
  check_length(top, "entrant", tables.size(), max_seats);
  std::vector<TournamentEntrant> entrants;
  for (std::size_t i = 0; i < std::min<std::size_t>(tables.size(), max_seats); ++i) {
    entrants.push_back(read_entrant(tables[i], entrants));
  }
  return entrants;
}

Status load_tracks(std::span<const std::string> names, Tournament& tournament) {
  for (const std::string& name : names) {
    const auto track = resolve_track({.track = name});
    CHICANE_TRY(track);
    if (grid_slots(**track) < tournament.entrants.size()) {
      return fail("{}: its grid holds {} cars; expected room for all {} entrants", name,
                  grid_slots(**track), tournament.entrants.size());
    }
    tournament.tracks.push_back(*track);
  }
  return {};
}

Status load_cars(std::span<const std::string> names, Tournament& tournament) {
  for (const std::string& name : names) {
    const auto car = resolve_car({.car = name});
    CHICANE_TRY(car);
    const std::string& called = (*car)->spec().name;
    if (std::ranges::any_of(tournament.cars,
                            [&](const auto& other) { return other->spec().name == called; })) {
      return fail("two cars are called '{}'; expected a name of its own for each", called);
    }
    tournament.cars.push_back(*car);
  }
  return {};
}

/// None of these stops a run, since one entrant's mistake should not keep the others from racing.
void warn_of_mistakes(const Tournament& tournament) {
  const std::vector<int>& points = tournament.points;
  if (const auto rise = std::ranges::adjacent_find(points, std::less{}); rise != points.end()) {
    const std::ptrdiff_t place = rise - points.begin() + 1;
    print_warning(fmt::format("points gives place {} more than place {}", place + 1, place));
  }
  for (const TournamentEntrant& entrant : tournament.entrants) {
    for (const std::string& doubt : doubts_about(entrant, tournament.folder)) {
      print_warning(fmt::format("{}: {}", entrant.name, doubt));
    }
  }
}

Result<Tournament> parse_tournament(const TextFile& text, const std::filesystem::path& file) {
  const Result<TomlTable> top = TomlTable::parse(text);
  CHICANE_TRY(top);
  top->expect_version(tournament_version);
  const std::filesystem::path folder = file.parent_path();
  Tournament tournament{.title = file.stem().string(),
                        .folder = std::filesystem::absolute(file).parent_path()};
  const std::vector<std::string> tracks =
      read_content_names(*top, "tracks", max_rounds, builtin_track_names(), folder);
  const std::vector<std::string> cars =
      top->has("cars") ? read_content_names(*top, "cars", max_models, builtin_car_names(), folder)
                       : std::vector{std::string(default_car_name)};
  tournament.laps = static_cast<std::uint32_t>(top->integer("laps", 1, max_race_laps));
  tournament.damage = static_cast<DamageMode>(
      top->choice("damage", damage_names, static_cast<std::size_t>(DamageMode::full)));
  tournament.points = top->has("points") ? top->integers("points", 0, max_points) : usual_points();
  check_length(*top, "points", tournament.points.size(), max_seats);
  tournament.join_limit = std::chrono::duration<double>(
      top->number("join_limit_s", 1, longest_join_limit_s, usual_join_limit_s));
  tournament.entrants = read_entrants(*top);

  // Each race is a round of a championship.
  const auto most_races =
      static_cast<std::int64_t>(max_rounds / std::clamp<std::size_t>(tracks.size(), 1, max_rounds));
  const std::int64_t rotation = std::max<std::int64_t>(std::ssize(tournament.entrants), 1);
  tournament.races_per_track = static_cast<std::size_t>(
      top->integer("races_per_track", 1, most_races, std::min(rotation, most_races)));
  CHICANE_TRY(top->finish());
  CHICANE_TRY(load_tracks(tracks, tournament));
  CHICANE_TRY(load_cars(cars, tournament));
  if (!top->has("races_per_track") && most_races < rotation) {
    print_warning(fmt::format(
        "a tournament has at most {} races, so not every entrant has every grid slot on each track",
        max_rounds));
  }
  warn_of_mistakes(tournament);
  return tournament;
}

}  // namespace

// In one pass, so that a name with braces in it stays as it is.
std::vector<std::string> TournamentEntrant::command_for(std::string_view address) const {
  std::vector<std::string> words;
  for (std::string_view rest : command) {
    std::string& word = words.emplace_back();
    while (!rest.empty()) {
      if (rest.starts_with(address_mark)) {
        word += address;
        rest.remove_prefix(address_mark.size());
      } else if (rest.starts_with(name_mark)) {
        word += name;
        rest.remove_prefix(name_mark.size());
      } else {
        word += rest.front();
        rest.remove_prefix(1);
      }
    }
  }
  return words;
}

// With fewer races than entrants the grid turns by several slots, and so still goes right round.
std::vector<std::size_t> Tournament::grid_of(std::size_t race) const {
  const std::size_t count = entrants.size();
  const std::size_t on_pole = race * count / std::min(races(), count) % count;
  std::vector<std::size_t> grid(count);
  std::iota(grid.begin(), grid.end(), 0);
  std::ranges::rotate(grid, grid.begin() + static_cast<std::ptrdiff_t>(on_pole));
  return grid;
}

Result<Tournament> read_tournament(const std::filesystem::path& file) {
  const Result<TextFile> text = read_text_file(file, max_toml_bytes);
  CHICANE_TRY(text);
  return within(file.string(), parse_tournament(*text, file));
}

}  // namespace chicane
