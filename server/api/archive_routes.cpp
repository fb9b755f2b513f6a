#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "server/api/routes.hpp"
#include "server/archive/archive.hpp"
#include "server/archive/results_folder.hpp"
#include "server/feeds/season_references.hpp"
#include "server/league/league.hpp"
#include "shared/base/format.hpp"
#include "shared/formats/results/assetto_corsa.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {
namespace {

/// A request for one session's files. It is on a thread of the archive.
struct FilesRequest {
  const HttpRequest& http;
  const Viewer& viewer;
  const SessionFiles& files;
  Archive& archive;
};

/// An error is one of the catalogue's.
using FilesResponder = std::function<Result<HttpResponse>(const FilesRequest&)>;

Result<HttpResponse> stored_file_response(Archive& archive, const StoredFile& file,
                                          std::string type) {
  HttpResponse response{.type = std::move(type), .file = file.path};
  if (!file.path.empty() || file.bytes == 0) {
    return response;
  }
  // Until the first piece is here, a failure can still be told in words.
  Result<Bytes> first = file.read_piece(0);
  CHICANE_TRY(first);
  if (first->size() == file.bytes) {
    response.body = std::make_shared<const Bytes>(*std::move(first));
    return response;
  }
  const auto fetch = [&archive, file](std::uint64_t start, const BodyInPieces::OnPiece& take) {
    const auto read = [file, start, take](ResultsCatalogue& /*catalogue*/) {
      Result<Bytes> piece = file.read_piece(start);
      take(piece ? std::make_shared<const Bytes>(*std::move(piece)) : nullptr);
    };
    if (!archive.browse({}, read)) {
      take(nullptr);
    }
  };
  response.pieces = {file.bytes, fetch};
  return response;
}

Result<HttpResponse> stored_download(Archive& archive, const StoredFile& file,
                                     std::string_view name) {
  Result<HttpResponse> response = stored_file_response(archive, file, "application/octet-stream");
  CHICANE_TRY(response);
  return as_download(*std::move(response), name);
}

/// The first release's files stay as they are, and get the later tables on their way out.
Result<HttpResponse> results_file_response(const FilesRequest& request,
                                           std::optional<ResultsTable> table) {
  const SessionFiles& files = request.files;
  const std::string type = table ? "text/csv; charset=utf-8" : "application/json";
  if ((!table || *table >= ResultsTable::resumes) && files.is_of_first_release()) {
    const Result<Result<StoredResults>> fetched = files.facts();
    CHICANE_TRY(fetched);
    if (const Result<StoredResults>& facts = *fetched) {
      return text_response(type, table ? results_csv(facts->results, *table)
                                       : results_json(facts->results, &facts->origin));
    }
  }
  const auto found = files.results.find(
      table ? fmt::format("{}.csv", results_table_names[static_cast<std::size_t>(*table)])
            : results_file);
  return found != files.results.end() ? stored_file_response(request.archive, found->second, type)
                                      : no_such_stored("are no results");
}

Result<HttpResponse> results_response(const FilesRequest& request) {
  return results_file_response(request, {});
}

Result<HttpResponse> table_response(const FilesRequest& request) {
  constexpr std::string_view extension = ".csv";
  const std::string_view file = request.http.parameters.at("table");
  const Result<ResultsTable> table = results_table_named(
      file.ends_with(extension) ? file.substr(0, file.size() - extension.size()) : "");
  if (!table) {
    return error_response(404, table.error().message + ", and then .csv");
  }
  Result<HttpResponse> response = results_file_response(request, *table);
  if (!response || response->status != 200) {
    return response;
  }
  return as_download(*std::move(response),
                     fmt::format("{}-{}", request.http.parameters.at("id"), file));
}

Result<HttpResponse> replay_response(const FilesRequest& request) {
  const std::optional<StoredFile>& replay = request.files.replay;
  return replay ? stored_download(request.archive, *replay,
                                  request.http.parameters.at("id") + ".replay")
                : no_such_stored("is no replay");
}

Result<HttpResponse> trial_ghost_response(const FilesRequest& request) {
  const std::vector<StoredGhost>& ghosts = request.files.ghosts;
  const auto ghost =
      std::ranges::find(ghosts, request.http.parameters.at("ghost"), &StoredGhost::id);
  return ghost != ghosts.end() ? stored_download(request.archive, ghost->file, ghost->id + ".ghost")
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

Result<HttpResponse> assetto_corsa_response(const FilesRequest& request, const LeagueView& league,
                                            const RoomList& rooms) {
  if (!request.files.has_results) {
    return no_such_stored("are no results");
  }
  Result<Result<StoredResults>> fetched = request.files.facts();
  CHICANE_TRY(fetched);
  Result<StoredResults>& facts = *fetched;
  if (!facts) {
    spdlog::error("session {}: {}", request.http.parameters.at("id"),
                  printable(facts.error().message));
    return error_response(500, "the stored results cannot be read; the server's log says why");
  }
  const ResultsOrigin& origin = facts->origin;
  AssettoCorsaExtras extras{.ended_utc = origin.ended_utc};
  if (league.shows(origin.room, rooms, request.viewer)) {
    extras.teams = teams_in(league, origin.id);
  }
  if (!facts->results.log.contacts.empty()) {
    const Result<std::optional<Scene>> scene = request.files.scene();
    CHICANE_TRY(scene);
    extras.track = scene->value_or(Scene()).track;
  }
  const Results results = amended(std::move(facts->results), league.decisions_on(origin.id));
  return as_download(text_response("application/json", assetto_corsa_json(results, extras)),
                     assetto_corsa_name(results, origin.ended_utc) + ".json");
}

/// For a route with an `{id}`.
ViewerHandler session_handler(Archive& archive, const FilesResponder& respond) {
  return [&archive, respond](const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
    const auto answer = [=, &archive](ResultsCatalogue& catalogue) {
      const Result<SessionFiles> files = catalogue.files_of(request.parameters.at("id"));
      reply(or_try_again(files ? respond({request, viewer, *files, archive}) : files.error()));
    };
    if (!archive.browse(viewer, answer)) {
      reply(archive_is_busy());
    }
  };
}

}  // namespace

HttpResponse or_try_again(Result<HttpResponse> response) {
  if (response) {
    return *std::move(response);
  }
  HttpResponse refusal = error_response(503, response.error().message);
  refusal.headers.emplace_back("Retry-After", "5");
  return refusal;
}

HttpResponse archive_is_busy() {
  return or_try_again(fail("the archive is busy; try again in a moment"));
}

HttpResponse no_such_stored(std::string_view what) {
  return error_response(404, fmt::format("there {} with this id. It may have been deleted; those "
                                         "of a locked room need its password",
                                         what));
}

void add_assetto_corsa_route(Router& router, Archive& archive, const League& league,
                             const RoomRegistry& rooms, MemberAuthenticator& members) {
  const auto respond = [&league, &rooms](const FilesRequest& request) {
    return assetto_corsa_response(request, *league.view(), *rooms.get());
  };
  // Each answer is worked out afresh, on a thread of the archive.
  router.add("GET", "/api/v1/results/{id}/assetto-corsa.json",
             members.guard(session_handler(archive, respond)),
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
