#include <array>

#include <fmt/format.h>

#include "server/api/routes.hpp"
#include "server/archive/archive.hpp"
#include "server/base/parse_utc.hpp"
#include "server/league/league.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/league/session_round.hpp"

namespace chicane {
namespace {

constexpr std::array<std::string_view, 4> stored_kinds{"practice", "qualifying", "race",
                                                       "time-trial"};

/// The results and the championships that one viewer may see. It is on a thread of the archive.
struct CatalogueRequest {
  const HttpRequest& http;
  ResultsCatalogue& catalogue;
  std::span<const FoundSeason> seasons;
};

/// A date alone stands for its midnight.
Status read_time_bound(const HttpRequest& request, std::string_view name, std::string& utc) {
  const std::string text(request.query_value(name));
  for (const std::string& time : {text, text + "T00:00:00Z"}) {
    if (text.empty() || parse_utc(time)) {
      utc = time;
      return {};
    }
  }
  return fail("{} is wrong; expected a time in UTC, such as 2026-03-14 or 2026-03-14T15:09:26Z",
              name);
}

Result<ResultsFilter> read_results_filter(const HttpRequest& request) {
  ResultsFilter filter{.room = std::string(request.query_value("room")),
                       .session = std::string(request.query_value("session")),
                       .track = std::string(request.query_value("track"))};
  if (!filter.session.empty() && std::ranges::count(stored_kinds, filter.session) == 0) {
    return fail("session is wrong; expected one of {}", fmt::join(stored_kinds, ", "));
  }
  if (const std::string_view driver = request.query_value("driver"); !driver.empty()) {
    const Result<PublicKey> key = parse_public_key(driver);
    if (!key) {
      return fail("driver is wrong; expected a public key of 64 hex digits");
    }
    filter.driver = *key;
  }
  CHICANE_TRY(read_time_bound(request, "since", filter.since_utc));
  CHICANE_TRY(read_time_bound(request, "before", filter.before_utc));
  return filter;
}

struct FoundRound : SessionRound {
  const Json* standings;
};

std::optional<FoundRound> find_round(std::span<const FoundSeason> seasons, const std::string& id) {
  for (const FoundSeason& found : seasons) {
    if (const auto round = SessionRound::find(*found.ledger, *found.season, id)) {
      return FoundRound{*round, &found.shown->json.at("standings")};
    }
  }
  return std::nullopt;
}

Json listed_result_json(const ListedResult& listed, std::span<const FoundSeason> seasons) {
  Json summary = Json::parse(listed.summary, nullptr, false);
  if (!summary.is_object()) {
    summary = Json::object();
  }
  // The first release stored the leader of a stopped race as its winner.
  if (summary.value("session", Json()) == "race" && summary.value("complete", Json()) == false) {
    summary["winner"] = nullptr;
  }
  summary["id"] = listed.id;
  summary["has_replay"] = listed.has_replay;
  const std::optional<FoundRound> round = find_round(seasons, listed.id);
  summary["championship"] = round ? round->summary_json() : Json();
  return summary;
}

Json listed_results_json(std::span<const ListedResult> results,
                         std::span<const FoundSeason> seasons) {
  Json rows = Json::array();
  for (const ListedResult& listed : results) {
    rows.push_back(listed_result_json(listed, seasons));
  }
  return rows;
}

Result<HttpResponse> results_list_response(const CatalogueRequest& request) {
  const Result<Paging> paging = read_paging(request.http);
  const Result<ResultsFilter> filter = paging ? read_results_filter(request.http) : paging.error();
  if (!filter) {
    return error_response(400, filter.error().message);
  }
  const Result<ResultsPage> page = request.catalogue.list(*filter, {paging->offset, paging->limit});
  CHICANE_TRY(page);
  return json_response(
      {{"total", page->total}, {"results", listed_results_json(page->results, request.seasons)}});
}

Result<HttpResponse> filter_choices_response(const CatalogueRequest& request) {
  const Result<Paging> paging = read_paging(request.http);
  if (!paging) {
    return error_response(400, paging.error().message);
  }
  const Result<FilterChoices> choices = request.catalogue.choices(
      request.http.query_value("driver"), {paging->offset, paging->limit});
  CHICANE_TRY(choices);
  Json drivers = Json::array();
  for (const FoundDriver& driver : choices->drivers) {
    drivers.push_back(
        {{"key", format_hex(driver.key)}, {"name", driver.name}, {"sessions", driver.sessions}});
  }
  return json_response({{"rooms", choices->rooms},
                        {"tracks", choices->tracks},
                        {"total", choices->total_drivers},
                        {"drivers", std::move(drivers)}});
}

Result<std::vector<ListedResult>> sessions_of(const SessionRound& round, ResultsCatalogue& stored) {
  std::vector<ListedResult> sessions;
  for (const std::string& id : round.session_ids()) {
    const Result<std::optional<ListedResult>> found = stored.find(id);
    CHICANE_TRY(found);
    if (const std::optional<ListedResult>& listed = *found) {
      sessions.push_back(*listed);
    }
  }
  return sessions;
}

Json stored_ghosts_json(std::span<const StoredGhost> ghosts) {
  Json rows = Json::array();
  for (const StoredGhost& ghost : ghosts) {
    rows.push_back(
        {{"id", ghost.id}, {"key", ghost.lap.key}, {"lap_s", to_seconds(ghost.lap.lap_us)}});
  }
  return rows;
}

Result<HttpResponse> session_context_response(const CatalogueRequest& request) {
  const std::string& id = request.http.parameters.at("id");
  const Result<SessionFiles> files = request.catalogue.files_of(id);
  CHICANE_TRY(files);
  if (!files->has_results) {
    return no_such_stored("are no results");
  }
  const std::optional<FoundRound> round = find_round(request.seasons, id);
  const Result<std::vector<ListedResult>> weekend =
      round ? sessions_of(*round, request.catalogue) : request.catalogue.weekend_of(id);
  CHICANE_TRY(weekend);
  Json championship;
  if (round) {
    const Result<Result<StoredResults>> fetched = files->classification();
    CHICANE_TRY(fetched);
    const Result<StoredResults>& facts = *fetched;
    championship = round->summary_json();
    championship["drivers"] =
        round->drivers_json(facts ? facts->results : Results(), *round->standings);
  }
  return json_response({{"has_replay", files->replay.has_value()},
                        {"ghosts", stored_ghosts_json(files->ghosts)},
                        {"weekend", listed_results_json(*weekend, request.seasons)},
                        {"championship", std::move(championship)}});
}

}  // namespace

void add_catalogue_routes(Router& router, Archive& archive, const League& league,
                          const RoomRegistry& rooms, MemberAuthenticator& members) {
  const auto get = [&](const std::string& pattern,
                       Result<HttpResponse> (*respond)(const CatalogueRequest&)) {
    const auto handler = [&archive, &league, &rooms, respond](
                             const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
      const auto answer = [=, view = league.view(),
                           list = rooms.get()](ResultsCatalogue& catalogue) {
        std::vector<FoundSeason> seasons = view->seasons();
        std::erase_if(seasons, [&](const FoundSeason& found) {
          return !view->shows(found.ledger->room(), *list, viewer);
        });
        reply(or_try_again(respond({request, catalogue, seasons})));
      };
      if (!archive.browse(viewer, answer)) {
        reply(archive_is_busy());
      }
    };
    // Each goes through every stored session, or reads many small files.
    router.add("GET", pattern, members.guard(handler), {.rate = {.per_minute = 240, .burst = 40}});
  };
  get("/api/v1/results", results_list_response);
  get("/api/v1/result-filters", filter_choices_response);
  get("/api/v1/results/{id}/context", session_context_response);
}

}  // namespace chicane
