#include "server/api/routes.hpp"
#include "server/feeds/calendar.hpp"
#include "server/league/league.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"
#include "shared/cli/output.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_nonce_digits = 64;

/// The league as one viewer may see it.
struct LeagueRequest {
  const HttpRequest& http;
  const ServerInfo& server;
  const League& league;
  const LeagueView& view;
  std::function<bool(std::string_view room)> may_read;

  std::vector<FoundSeason> seasons() const {
    std::vector<FoundSeason> found = view.seasons();
    std::erase_if(found, [&](const FoundSeason& one) { return !may_read(one.ledger->room()); });
    return found;
  }

  /// The one that the path names.
  std::optional<FoundSeason> season() const {
    const std::optional<FoundSeason> found = view.find(http.parameters.at("championship"));
    return found && may_read(found->ledger->room()) ? found : std::nullopt;
  }
};

HttpResponse championships_response(const LeagueRequest& request) {
  Json list = Json::array();
  for (const FoundSeason& found : request.seasons()) {
    Json& summary = list.emplace_back(Json::object());
    for (const char* key :
         {"name", "title", "room", "finished", "next_round", "sign_up", "rounds"}) {
      summary[key] = found.shown->json.at(key);
    }
    summary["hosted"] = found.is_hosted;
  }
  return json_response({{"championships", std::move(list)}});
}

HttpResponse championship_response(const LeagueRequest& request) {
  const std::optional<FoundSeason> found = request.season();
  if (!found) {
    return no_such_championship();
  }
  return {.type = "application/json", .body = found->shown->text};
}

HttpResponse feed_response(const LeagueRequest& request, const std::string& title,
                           std::span<const FoundSeason> seasons) {
  const CalendarHeading heading{title, request.server.url, request.server.key, time_since_1970()};
  return text_response("text/calendar; charset=utf-8", calendar_text(heading, seasons));
}

HttpResponse server_calendar_response(const LeagueRequest& request) {
  return feed_response(request, request.server.name, request.seasons());
}

HttpResponse championship_calendar_response(const LeagueRequest& request) {
  const std::optional<FoundSeason> found = request.season();
  return found ? feed_response(request, found->season->rules.title, {&*found, 1})
               : no_such_championship();
}

HttpResponse driver_response(const LeagueRequest& request) {
  const std::string key = lower_case(request.http.parameters.at("key"));
  Json seasons = Json::array();
  Json name;
  for (const FoundSeason& found : request.seasons()) {
    const Json& shown = found.shown->json;
    for (const Json& row : shown.at("standings")) {
      if (row.at("key") == key) {
        name = row.at("name");
        seasons.push_back({{"name", shown.at("name")},
                           {"title", shown.at("title")},
                           {"finished", shown.at("finished")},
                           {"rounds", shown.at("rounds")},
                           {"standing", row}});
      }
    }
  }
  if (seasons.empty()) {
    return error_response(404,
                          "no championship has a driver with this key; those of a locked "
                          "room need its password");
  }
  return json_response({{"key", key}, {"name", name}, {"championships", std::move(seasons)}});
}

HttpResponse ledgers_response(const LeagueRequest& request) {
  Json list = Json::array();
  for (const auto& [room, stored] : request.view.ledgers) {
    if (request.may_read(room)) {
      list.push_back({{"room", room}, {"length", stored->ledger.length()}});
    }
  }
  return json_response({{"ledgers", std::move(list)}});
}

/// A room that has none gets an empty one, so that the server signs for that too.
HttpResponse ledger_response(const LeagueRequest& request) {
  const std::string& room = request.http.parameters.at("room");
  const std::string_view nonce = request.http.query_value("nonce");
  const Result<Paging> paging = read_paging(request.http);
  if (!paging) {
    return error_response(400, paging.error().message);
  }
  if (nonce.size() > max_nonce_digits ||
      nonce.find_first_not_of("0123456789abcdef") != nonce.npos) {
    return error_response(400, fmt::format("the nonce is wrong; expected up to {} hex digits in "
                                           "lower case",
                                           max_nonce_digits));
  }
  if (!is_room_name(room) || !request.may_read(room)) {
    return error_response(404, "there is no such ledger; that of a locked room needs its password");
  }
  const auto known = request.view.ledgers.find(room);
  const StoredLedger empty{Ledger(room)};
  const StoredLedger& stored = known == request.view.ledgers.end() ? empty : *known->second;
  const Ledger& ledger = stored.ledger;
  // The entries go out as they were signed, and are never parsed here.
  std::string text = fmt::format(
      R"({{"room":"{}","length":{},"head":"{}","head_signature":"{}","shared":{},"entries":[)",
      room, ledger.length(), ledger.head(), ledger.sign_head(nonce, request.league.key()),
      request.view.is_shared);
  const std::size_t end =
      std::min(stored.lines.size(), std::size_t{paging->offset} + paging->limit);
  for (std::size_t line = paging->offset; line < end; ++line) {
    text += (line > paging->offset ? "," : "") + *stored.lines[line];
  }
  return text_response("application/json", text + "]}");
}

}  // namespace

HttpResponse no_such_championship() {
  return error_response(404,
                        "there is no such championship. /api/v1/championships lists them; "
                        "those of a locked room need its password");
}

void add_league_routes(Router& router, const ServerInfo& server, const League& league,
                       const RoomRegistry& rooms, MemberAuthenticator& members) {
  const auto get = [&](const std::string& pattern, HttpResponse (*respond)(const LeagueRequest&)) {
    const auto handler = [server, &league, &rooms, respond](
                             const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
      const std::shared_ptr<const LeagueView> view = league.view();
      const std::shared_ptr<const RoomList> list = rooms.get();
      reply(respond({request, server, league, *view,
                     [&](std::string_view room) { return view->shows(room, *list, viewer); }}));
    };
    router.add("GET", pattern, members.guard(handler), {.rate = {.per_minute = 480, .burst = 80}});
  };
  get("/api/v1/championships", championships_response);
  get("/api/v1/championships/{championship}", championship_response);
  get("/api/v1/championships/{championship}/calendar.ics", championship_calendar_response);
  get("/api/v1/calendar.ics", server_calendar_response);
  get("/api/v1/drivers/{key}", driver_response);
  get("/api/v1/ledgers", ledgers_response);
  get("/api/v1/ledgers/{room}", ledger_response);
}

}  // namespace chicane
