#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "server/api/routes.hpp"
#include "server/archive/archive.hpp"
#include "server/archive/results_folder.hpp"
#include "server/feeds/season_references.hpp"
#include "server/league/league.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/replay/replay_file.hpp"
#include "shared/formats/results/assetto_corsa.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {
namespace {

/// The first release's files stay as they are, and get the later tables on their way out.
HttpResponse results_file(const std::filesystem::path& folder, std::optional<ResultsTable> table) {
  const std::string type = table ? "text/csv; charset=utf-8" : "application/json";
  const bool lacks_it = (!table || *table >= ResultsTable::resumes) && is_of_first_release(folder);
  if (const Result<StoredResults> facts = lacks_it ? read_facts(folder) : Error{}) {
    return text_response(type, table ? results_csv(facts->results, *table)
                                     : results_json(facts->results, &facts->origin));
  }
  const std::string name =
      table ? fmt::format("{}.csv", results_table_names[static_cast<std::size_t>(*table)])
            : "results.json";
  return {.type = type, .file = folder / name};
}

HttpResponse results_response(const HttpRequest& /*request*/, const SessionFiles& files) {
  return files.results_folder ? results_file(*files.results_folder, {})
                              : no_such_stored("are no results");
}

HttpResponse table_response(const HttpRequest& request, const SessionFiles& files) {
  constexpr std::string_view extension = ".csv";
  const std::string_view file = request.parameters.at("table");
  const Result<ResultsTable> table = results_table_named(
      file.ends_with(extension) ? file.substr(0, file.size() - extension.size()) : "");
  if (!table) {
    return error_response(404, table.error().message + ", and then .csv");
  }
  return files.results_folder ? as_download(results_file(*files.results_folder, *table),
                                            fmt::format("{}-{}", request.parameters.at("id"), file))
                              : no_such_stored("are no results");
}

HttpResponse replay_response(const HttpRequest& /*request*/, const SessionFiles& files) {
  return files.replay ? as_download({.type = "application/octet-stream", .file = *files.replay},
                                    files.replay->filename().string())
                      : no_such_stored("is no replay");
}

HttpResponse trial_ghost_response(const HttpRequest& request, const SessionFiles& files) {
  const auto ghost =
      std::ranges::find(files.ghosts, request.parameters.at("ghost"), &StoredGhost::id);
  return ghost != files.ghosts.end()
             ? as_download({.type = "application/octet-stream", .file = ghost->file},
                           ghost->file.filename().string())
             : no_such_stored("is no ghost");
}

/// By key. It is empty unless the session was part of a championship.
std::map<std::string, std::string> teams_in(const LeagueView& league, const std::string& id) {
  std::map<std::string, std::string> teams;
  for (const FoundSeason& found : league.seasons()) {
    if (const std::optional<Fixture> fixture = fixture_of(*found.season, id)) {
      const RoundRecord& record = found.season->record_of(fixture->round);
      const bool is_held = record.counted(SessionKind::race) != nullptr;
      for (const SeasonEntry& entry : is_held ? record.entries : found.season->entries) {
        teams[entry.key] = entry.team;
      }
    }
  }
  return teams;
}

HttpResponse assetto_corsa_response(const SessionFiles& files, const LeagueView& league,
                                    const RoomList& rooms, const Viewer& viewer) {
  if (!files.results_folder) {
    return no_such_stored("are no results");
  }
  Result<StoredResults> facts = read_facts(*files.results_folder);
  if (!facts) {
    spdlog::error("{}", printable(facts.error().message));
    return error_response(500, "the stored results cannot be read; the server's log says why");
  }
  const ResultsOrigin& origin = facts->origin;
  AssettoCorsaExtras extras{.ended_utc = origin.ended_utc};
  if (league.shows(origin.room, rooms, viewer)) {
    extras.teams = teams_in(league, origin.id);
  }
  if (files.replay && !facts->results.log.contacts.empty()) {
    const Result<Replay> replay = open_replay_file(*files.replay);
    extras.track = replay ? replay->scene.track : nullptr;
  }
  const Results results = amended(std::move(facts->results), league.decisions_on(origin.id));
  return as_download(text_response("application/json", assetto_corsa_json(results, extras)),
                     assetto_corsa_name(results, origin.ended_utc) + ".json");
}

/// For a route with an `{id}`.
ViewerHandler session_handler(Archive& archive,
                              HttpResponse (*respond)(const HttpRequest&, const SessionFiles&)) {
  return [&archive, respond](const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
    if (!archive.find(request.parameters.at("id"), viewer,
                      [=](const SessionFiles& files) { reply(respond(request, files)); })) {
      reply(archive_is_busy());
    }
  };
}

}  // namespace

HttpResponse archive_is_busy() {
  return error_response(503, "the archive is busy; try again in a moment");
}

HttpResponse no_such_stored(std::string_view what) {
  return error_response(404, fmt::format("there {} with this id. It may have been deleted; those "
                                         "of a locked room need its password",
                                         what));
}

void add_assetto_corsa_route(Router& router, Archive& archive, const League& league,
                             const RoomRegistry& rooms, MemberAuthenticator& members) {
  const auto handler = [&archive, &league, &rooms](const HttpRequest& request, const Viewer& viewer,
                                                   const Reply& reply) {
    const auto answer = [&league, &rooms, viewer, reply](const SessionFiles& files) {
      reply(assetto_corsa_response(files, *league.view(), *rooms.get(), viewer));
    };
    if (!archive.find(request.parameters.at("id"), viewer, answer)) {
      reply(archive_is_busy());
    }
  };
  // Each answer is worked out afresh, on the archive's thread.
  router.add("GET", "/api/v1/results/{id}/assetto-corsa.json", members.guard(handler),
             {.rate = {.per_minute = 60, .burst = 20}});
}

void add_archive_routes(Router& router, Archive& archive, MemberAuthenticator& members) {
  // These cost the disk more than most.
  const RouteOptions costly{.rate = {.per_minute = 240, .burst = 40}};
  router.add("GET", "/api/v1/results/{id}",
             members.guard(session_handler(archive, results_response)));
  router.add("GET", "/api/v1/results/{id}/{table}",
             members.guard(session_handler(archive, table_response)));
  router.add("GET", "/api/v1/results/{id}/ghosts/{ghost}",
             members.guard(session_handler(archive, trial_ghost_response)), costly);
  router.add("GET", "/api/v1/replays/{id}",
             members.guard(session_handler(archive, replay_response)), costly);
}

}  // namespace chicane
