#include <algorithm>

#include <fmt/format.h>

#include "server/api/routes.hpp"
#include "server/database/names.hpp"
#include "server/database/queries.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "shared/base/utc.hpp"
#include "shared/cli/lap_text.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

Json board_json(const Board& board) {
  const BoardKey& key = board.key;
  return {{"track", board.track_name},
          {"track_id", key.track_id},
          {"car", board.car_name},
          {"car_id", key.car_id},
          {"physics_revision", key.revision},
          {"damage", name_of(key.damage)},
          {"abs_allowed", key.abs_allowed},
          {"tcs_allowed", key.tcs_allowed},
          {"hosted", board.is_hosted},
          {"entries", board.entries}};
}

Status check_hex_id(std::string_view what, std::string_view text) {
  if (text.size() != 64 || text.find_first_not_of("0123456789abcdefABCDEF") != text.npos) {
    return fail("{} is {}; expected an id of 64 hex digits", what, excerpt(text));
  }
  return {};
}

Status check_board_query(const HttpRequest& request) {
  const std::vector<std::string_view> truth{"true", "false"};
  const std::map<std::string_view, std::vector<std::string_view>> choices{
      {"damage", {damage_names.begin(), damage_names.end()}},
      {"abs_allowed", truth},
      {"tcs_allowed", truth},
      {"provenance", {"witnessed", "offline"}},
      {"bot", truth}};
  for (const auto& [name, words] : choices) {
    const std::string_view value = request.query_value(name);
    if (!value.empty() && std::ranges::count(words, value) == 0) {
      return fail("{} is {}; expected {}", name, excerpt(value), fmt::join(words, " or "));
    }
  }
  for (const std::string_view name : {"track", "car"}) {
    if (const Status id = check_hex_id(name, request.query_value(name)); !id) {
      return fail("{}, as /api/v1/boards lists them", id.error().message);
    }
  }
  const std::string_view revision = request.query_value("physics_revision");
  if (revision.find_first_not_of("0123456789") != revision.npos) {
    return fail("physics_revision is {}; expected a whole number", excerpt(revision));
  }
  const std::string_view name = request.query_value("name");
  return name.empty() ? Status() : check_name(name);
}

bool fits_query(const Board& board, const HttpRequest& request) {
  const auto allows = [&](std::string_view name, const auto& value) {
    const std::string asked = lower_case(request.query_value(name));
    return asked.empty() || asked == fmt::format("{}", value);
  };
  const BoardKey& key = board.key;
  return allows("track", key.track_id) && allows("car", key.car_id) &&
         allows("physics_revision", key.revision) && allows("damage", name_of(key.damage)) &&
         allows("abs_allowed", key.abs_allowed) && allows("tcs_allowed", key.tcs_allowed);
}

/// Of those that fit, the first that this server hosts, or that another does, or else the newest.
std::optional<Board> choose_board(std::vector<Board> boards, const HostedBoards& hosted,
                                  const HttpRequest& request, const Viewer& viewer) {
  std::erase_if(boards, [&](const Board& board) { return !fits_query(board, request); });
  for (const auto& [own, lock] : hosted.offers) {
    const auto found = std::ranges::find(boards, own.key, &Board::key);
    if (found != boards.end() && (lock.empty() || viewer.may_read(lock))) {
      return *found;
    }
  }
  if (const auto found = std::ranges::find(boards, true, &Board::is_hosted);
      found != boards.end()) {
    return *found;
  }
  return boards.empty() ? std::nullopt : std::optional(boards.back());
}

PageQuery page_query(const BoardKey& board, const HttpRequest& request, Paging paging) {
  const auto is = [&](std::string_view name, std::string_view word) {
    const std::string_view value = request.query_value(name);
    return value.empty() ? std::nullopt : std::optional(value == word);
  };
  const std::string name(request.query_value("name"));
  return {.board = board,
          .witnessed = is("provenance", "witnessed"),
          .bot = is("bot", "true"),
          .name = name.empty() ? std::nullopt : std::optional(name),
          .offset = paging.offset,
          .limit = paging.limit};
}

/// The same for what is private as for what is not there.
HttpResponse no_such_lap(std::string_view id) {
  const Status checked = check_hex_id("the ghost's id", id);
  return error_response(
      404, checked
               ? fmt::format("there is no ghost {}; those of a locked room need its password", id)
               : checked.error().message);
}

Json entry_json(const BoardEntry& entry) {
  return {{"rank", entry.rank ? Json(*entry.rank) : Json()},
          {"name", entry.name},
          {"lap_s", to_seconds(entry.lap_us)},
          {"sectors_s", sectors_json(entry.sector_us)},
          {"provenance", entry.ranking.witnessed ? "witnessed" : "offline"},
          {"bot", entry.ranking.bot},
          {"ghost_id", entry.ghost_id},
          {"key", entry.driver},
          {"signer", entry.signer},
          {"entered_utc", format_utc(std::chrono::microseconds(entry.entered_us))},
          {"touched_wall", entry.touched_wall},
          {"locked", entry.locked}};
}

Result<HttpResponse> get_boards(Store& store, const HttpRequest& /*request*/,
                                const Viewer& viewer) {
  return store.transact(SqlAccess::read, [&](Transaction& sql) {
    Json answer{{"boards", Json::array()}, {"witnesses", Json::array()}};
    for (const Board& board : list_boards(sql, viewer)) {
      answer["boards"].push_back(board_json(board));
    }
    for (const Witness& witness : list_witnesses(sql)) {
      answer["witnesses"].push_back({{"name", witness.name}, {"key", witness.key}});
    }
    return json_response(answer);
  });
}

Result<HttpResponse> get_leaderboard(Store& store, const HttpRequest& request,
                                     const Viewer& viewer) {
  const Status checked = check_board_query(request);
  const Result<Paging> paging = checked ? read_paging(request) : checked.error();
  if (!paging) {
    return error_response(400, paging.error().message);
  }
  return store.transact(SqlAccess::read, [&](Transaction& sql) {
    const std::optional<Board> board =
        choose_board(list_boards(sql, viewer), *store.hosted(), request, viewer);
    if (!board) {
      return error_response(404, "there is no such board; /api/v1/boards lists them");
    }
    const BoardPage page = read_page(sql, page_query(board->key, request, *paging), viewer);
    Json entries = Json::array();
    for (const BoardEntry& entry : page.entries) {
      entries.push_back(entry_json(entry));
    }
    return json_response({{"board", board_json(*board)},
                          {"total", page.total},
                          {"offset", paging->offset},
                          {"limit", paging->limit},
                          {"entries", entries}});
  });
}

Result<HttpResponse> get_lap(Store& store, const HttpRequest& request, const Viewer& viewer) {
  const std::string id = lower_case(request.parameters.at("id"));
  if (!check_hex_id({}, id)) {
    return no_such_lap(id);
  }
  return store.transact(SqlAccess::read, [&](Transaction& sql) {
    const std::optional<FoundLap> lap = find_lap(sql, id, viewer);
    for (const Board& board : lap ? list_boards(sql, viewer) : std::vector<Board>()) {
      if (board.key == lap->board) {
        return json_response({{"board", board_json(board)}, {"entry", entry_json(lap->entry)}});
      }
    }
    return no_such_lap(id);
  });
}

Result<HttpResponse> get_best_laps(Store& store, const HttpRequest& request, const Viewer& viewer) {
  const std::string key = lower_case(request.parameters.at("key"));
  if (const Status checked = check_hex_id("the key", key); !checked) {
    return error_response(400, checked.error().message);
  }
  return store.transact(SqlAccess::read, [&](Transaction& sql) {
    const std::vector<Board> boards = list_boards(sql, viewer);
    Json laps = Json::array();
    for (const FoundLap& lap : find_best_laps(sql, key, viewer)) {
      if (const auto board = std::ranges::find(boards, lap.board, &Board::key);
          board != boards.end()) {
        laps.push_back({{"board", board_json(*board)}, {"entry", entry_json(lap.entry)}});
      }
    }
    const std::optional<std::string> name = find_listed_name(sql, key, viewer);
    return json_response({{"name", name ? Json(*name) : Json()}, {"laps", laps}});
  });
}

/// Anybody may learn that a name is taken, but not the key of a driver whose laps are all private.
Result<HttpResponse> get_name(Store& store, const HttpRequest& request, const Viewer& viewer) {
  const std::string_view name = request.query_value("name");
  if (const Status checked = check_name(name); !checked) {
    return error_response(400, checked.error().message);
  }
  return store.transact(SqlAccess::read, [&](Transaction& sql) {
    const std::optional<std::string> owner = owner_of_name(sql, name);
    const bool is_listed = owner && find_listed_name(sql, *owner, viewer);
    return json_response(
        {{"taken", owner.has_value()}, {"key", is_listed ? Json(*owner) : Json()}});
  });
}

Result<HttpResponse> get_ghost(Store& store, const HttpRequest& request, const Viewer& viewer) {
  const std::string id = lower_case(request.parameters.at("id"));
  if (!check_hex_id({}, id)) {
    return no_such_lap(id);
  }
  return store.transact(SqlAccess::read, [&](Transaction& sql) {
    const std::optional<GhostFile> file = find_ghost_file(sql, id, viewer);
    if (!file) {
      return no_such_lap(id);
    }
    HttpResponse response =
        as_download(text_response("application/octet-stream", file->bytes), id + ".ghost");
    return file->locked ? response : as_immutable(std::move(response));
  });
}

HttpResponse come_back_later(int status, std::string_view cause) {
  HttpResponse response = error_response(status, fmt::format("{}; try again shortly", cause));
  response.headers.emplace_back("Retry-After", "5");
  return response;
}

void reply_failure(const Reply& reply, JobFailure failure) {
  switch (failure) {
    case JobFailure::too_many_waiting:
      return reply(come_back_later(429, "the leaderboard has too many requests waiting"));
    case JobFailure::stopping:
      return reply(come_back_later(503, "the server is stopping"));
    case JobFailure::database_down:
      return reply(come_back_later(503, "the database is unavailable"));
  }
}

HttpResponse upload_response(const UploadOutcome& outcome) {
  // In the order of `UploadVerdict`.
  constexpr std::array statuses{201, 200, 400, 403, 422, 413, 429, 507, 409, 503};
  static_assert(statuses.size() == static_cast<std::size_t>(UploadVerdict::not_yet) + 1);
  const int status = statuses[static_cast<std::size_t>(outcome.verdict)];
  if (outcome.verdict == UploadVerdict::not_yet) {
    return come_back_later(status, outcome.reason);
  }
  return outcome.entry ? json_response(entry_json(*outcome.entry), status)
                       : error_response(status, outcome.reason);
}

/// An error is the database's.
using Reader = Result<HttpResponse> (*)(Store&, const HttpRequest&, const Viewer&);

ViewerHandler read_handler(Leaderboard& leaderboard, Reader read) {
  return
      [&leaderboard, read](const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
        const auto run = [=](Store& store) -> Status {
          Result<HttpResponse> response = read(store, request, viewer);
          CHICANE_TRY(response);
          reply(*std::move(response));
          return {};
        };
        leaderboard.read({run, std::bind_front(reply_failure, reply)});
      };
}

}  // namespace

void add_leaderboard_routes(Router& router, Leaderboard& leaderboard,
                            MemberAuthenticator& members) {
  router.add("GET", "/api/v1/boards", members.guard(read_handler(leaderboard, get_boards)));
  router.add("GET", "/api/v1/leaderboard",
             members.guard(read_handler(leaderboard, get_leaderboard)));
  router.add("GET", "/api/v1/laps/{id}", members.guard(read_handler(leaderboard, get_lap)));
  router.add("GET", "/api/v1/drivers/{key}/laps",
             members.guard(read_handler(leaderboard, get_best_laps)));
  router.add("GET", "/api/v1/names", members.guard(read_handler(leaderboard, get_name)));
  router.add("GET", "/api/v1/ghosts/{id}", members.guard(read_handler(leaderboard, get_ghost)));

  const auto upload = [&leaderboard](HttpRequest request, Viewer viewer, const Reply& reply) {
    leaderboard.upload(
        {std::move(request.body), request.address, std::move(viewer)},
        [reply](const UploadOutcome& outcome) { reply(upload_response(outcome)); },
        std::bind_front(reply_failure, reply));
  };
  const UploadLimits& limits = leaderboard.upload_limits();
  router.add("POST", "/api/v1/ghosts", members.guard(upload),
             {.max_body_bytes = limits.max_bytes,
              .rate = {.per_minute = limits.per_minute, .burst = limits.burst}});
}

}  // namespace chicane
