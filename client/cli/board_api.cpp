#include "client/cli/board_api.hpp"

#include <algorithm>

#include "client/cli/require.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/physics/world/damage_names.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::size_t shortest_id = 8;
constexpr double max_listed_lap_s = 1e6;

ListedBoard listed_board(const Json& board) {
  return {.track = board.at("track"),
          .track_id = board.at("track_id"),
          .car = board.at("car"),
          .car_id = board.at("car_id"),
          .damage = board.at("damage"),
          .abs_allowed = board.at("abs_allowed"),
          .tcs_allowed = board.at("tcs_allowed"),
          .physics_revision = board.at("physics_revision"),
          .hosted = board.at("hosted")};
}

std::vector<ListedBoard> listed_boards(const Json& json) {
  std::vector<ListedBoard> boards;
  std::ranges::transform(json.at("boards"), std::back_inserter(boards), listed_board);
  return boards;
}

std::string local_track_id(const std::string& name) {
  const auto track = resolve_track({.track = name});
  return track ? format_hex(track_id((*track)->spec())) : "";
}

std::string local_car_id(const std::string& name) {
  const auto car = resolve_car({.car = name});
  return car ? format_hex(car_id((*car)->spec())) : "";
}

/// By the server's name for it or the start of its id; failing those, as any other command would
/// take `wanted`.
void keep_content(std::vector<ListedBoard>& boards, const std::string& wanted,
                  std::string ListedBoard::* name, std::string ListedBoard::* id,
                  std::string (*local_id)(const std::string&)) {
  const std::string lower = lower_case(wanted);
  const auto is_named = [&](const ListedBoard& board) {
    return wanted.empty() || lower_case(board.*name) == lower ||
           (lower.size() >= shortest_id && (board.*id).starts_with(lower));
  };
  if (wanted.empty() || std::ranges::any_of(boards, is_named)) {
    std::erase_if(boards, std::not_fn(is_named));
  } else {
    std::erase_if(boards, [&, own = local_id(wanted)](const auto& b) { return b.*id != own; });
  }
}

bool fits_settings(const BoardChoice& choice, const ListedBoard& board) {
  const auto fits = [](const std::string& flag, bool on) {
    return flag.empty() || (flag == "on") == on;
  };
  return (choice.damage.empty() || choice.damage == board.damage) &&
         fits(choice.abs, board.abs_allowed) && fits(choice.tcs, board.tcs_allowed);
}

}  // namespace

void add_board_flags(Command& command, BoardChoice& choice) {
  command.text("--track", choice.track, "Its name, the start of its id, or a file that holds it");
  command.text("--car", choice.car, "Its name, the start of its id, or a file that holds it");
  command.choice("--damage", choice.damage, {damage_names.begin(), damage_names.end()},
                 "The board's damage");
  command.choice("--abs", choice.abs, {"on", "off"}, "Whether the board allows ABS");
  command.choice("--tcs", choice.tcs, {"on", "off"}, "Whether the board allows traction control");
  command.choice("--provenance", choice.provenance, {"witnessed", "offline"}, "Only such laps");
  command.choice("--drivers", choice.drivers, {"people", "bots"}, "Only their laps");
  command.text("--name", choice.name, "Only the laps of the driver who has this name");
}

ListedEntry listed_entry(const Json& json) {
  const Json& rank = json.at("rank");
  return {.rank = rank.is_null() ? std::nullopt : std::optional(rank.get<std::int64_t>()),
          .name = json.at("name"),
          .lap_s = std::clamp(json.at("lap_s").get<double>(), 0.0, max_listed_lap_s),
          .provenance = json.at("provenance"),
          .bot = json.at("bot"),
          .ghost_id = json.at("ghost_id"),
          .key = json.at("key"),
          .signer = json.at("signer"),
          .sectors_s = json.at("sectors_s"),
          .touched_wall = json.at("touched_wall"),
          .locked = json.at("locked")};
}

std::string ListedBoard::title() const {
  return printable(fmt::format("{} [{:.8}], {} [{:.8}]: damage {}, ABS {}, TCS {}, physics {}",
                               track, track_id, car, car_id, damage,
                               abs_allowed ? "allowed" : "banned",
                               tcs_allowed ? "allowed" : "banned", physics_revision));
}

std::string ListedEntry::ranking() const {
  return printable(provenance) + (bot ? " bots" : "");
}

std::vector<ListedBoard> fetch_boards(ServerApi& server, const BoardChoice& choice) {
  auto boards = require(read_answer(server.get({.segments = {"boards"}}), listed_boards));
  if ((choice.track + choice.car + choice.damage + choice.abs + choice.tcs).empty()) {
    return boards;
  }
  keep_content(boards, choice.track, &ListedBoard::track, &ListedBoard::track_id, local_track_id);
  keep_content(boards, choice.car, &ListedBoard::car, &ListedBoard::car_id, local_car_id);
  std::erase_if(boards, [&](const ListedBoard& board) { return !fits_settings(choice, board); });
  if (boards.empty()) {
    give_up(
        fail("{0} has no such board; 'chicane leaderboard {0}' shows all that it has, and "
             "with --password-file those of a locked room too",
             server.address()));
  }
  return boards;
}

ListedPage fetch_page(ServerApi& server, const BoardChoice& choice, const ListedBoard& board,
                      int offset, int limit) {
  UrlQuery query{{"track", board.track_id},
                 {"car", board.car_id},
                 {"physics_revision", std::to_string(board.physics_revision)},
                 {"damage", board.damage},
                 {"abs_allowed", board.abs_allowed ? "true" : "false"},
                 {"tcs_allowed", board.tcs_allowed ? "true" : "false"},
                 {"offset", std::to_string(offset)},
                 {"limit", std::to_string(limit)},
                 {"provenance", choice.provenance},
                 {"name", choice.name}};
  if (!choice.drivers.empty()) {
    query.emplace_back("bot", choice.drivers == "bots" ? "true" : "false");
  }
  std::erase_if(query, [](const auto& field) { return field.second.empty(); });
  return require(read_answer(server.get({{"leaderboard"}, query}), [](const Json& json) {
    ListedPage page{.total = json.at("total"), .json = json};
    std::ranges::transform(json.at("entries"), std::back_inserter(page.entries), listed_entry);
    return page;
  }));
}

ListedLap fetch_lap(ServerApi& server, const std::string& ghost_id) {
  return require(read_answer(server.get({.segments = {"laps", ghost_id}}), [](const Json& json) {
    return ListedLap{listed_board(json.at("board")), listed_entry(json.at("entry"))};
  }));
}

}  // namespace chicane
