#include <spdlog/spdlog.h>

#include "server/api/routes.hpp"
#include "server/archive/archive.hpp"
#include "server/league/entry_rules.hpp"
#include "server/league/inbox.hpp"
#include "server/league/league.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"
#include "shared/cli/output.hpp"
#include "shared/formats/league/championship_json.hpp"
#include "shared/formats/league/signed_request.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// A whole field may sign up from one address.
constexpr RouteOptions inbox_limits{.max_body_bytes = 4096,
                                    .rate = {.per_minute = 20, .burst = 64}};
constexpr std::size_t max_report_bytes = 500;

using SignedHandler = void (*)(const InboxParts&, const HttpRequest&, const Viewer&,
                               const Json& statement, const Reply&);

/// The statement must name what the path does, so that it cannot be sent to another. A server that
/// passes one on has checked the challenge, which is its own.
ViewerHandler signed_handler(const InboxParts& parts, std::string_view purpose,
                             const std::string& subject, SignedHandler handle) {
  return [=](const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
    const Result<Json> statement = open_request(purpose, request.body);
    try {
      if (!statement) {
        reply(error_response(400, statement.error().message));
      } else if (!request.is_from_fleet &&
                 !parts.members.is_current(statement->value("challenge", ""))) {
        reply(
            error_response(400, "the challenge is wrong or too old; /api/v1/server has a new one"));
      } else if (statement->value(subject, "") != request.parameters.at(subject)) {
        reply(error_response(400,
                             fmt::format("the statement's {} is not that of the path", subject)));
      } else {
        handle(parts, request, viewer, *statement, reply);
      }
    } catch (const Json::exception&) {
      reply(error_response(400, "a field of the statement is missing, or of the wrong type"));
    }
  };
}

void post_to_inbox(Inbox& inbox, const Reply& reply, const std::function<Result<Json>()>& store) {
  const auto work = [reply, store] {
    const Result<Json> stored = store();
    reply(stored ? json_response(*stored, 202) : error_response(503, stored.error().message));
  };
  if (!inbox.post(work)) {
    reply(error_response(503, "the server is busy; try again in a moment"));
  }
}

Result<SeasonEntry> entry_in(const Json& statement, const Season& season) {
  const Json number = statement.value("number", Json());
  if (!number.is_null() && (!number.is_number_integer() || number < 1 || number > max_car_number)) {
    return fail("the number is wrong; expected a whole number from 1 to {}", max_car_number);
  }
  return completed_entry(season.rules, season.entries,
                         {.key = statement.at("key"),
                          .name = statement.at("name"),
                          .number = number.is_null() ? 0 : number.get<int>(),
                          .car = statement.value("car", ""),
                          .team = statement.value("team", ""),
                          .car_class = statement.value("class", "")});
}

std::optional<FoundSeason> season_in_path(const InboxParts& parts, const LeagueView& league,
                                          const HttpRequest& request, const Viewer& viewer) {
  const std::optional<FoundSeason> found = league.find(request.parameters.at("championship"));
  return found && league.shows(found->ledger->room(), *parts.rooms.get(), viewer) ? found
                                                                                  : std::nullopt;
}

void take_sign_up(const InboxParts& parts, const HttpRequest& request, const Viewer& viewer,
                  const Json& statement, const Reply& reply) {
  const std::shared_ptr<const LeagueView> league = parts.league.view();
  const std::optional<FoundSeason> found = season_in_path(parts, *league, request, viewer);
  if (!found) {
    return reply(no_such_championship());
  }
  const Season& season = *found->season;
  if (!found->is_hosted || !season.next_fixture()) {
    return reply(error_response(409, "this championship is over, and takes no sign-ups"));
  }
  if (!season.rules.takes_sign_ups) {
    return reply(error_response(409, "this championship takes no sign-ups"));
  }
  const Result<SeasonEntry> entry = entry_in(statement, season);
  if (!entry) {
    return reply(error_response(422, entry.error().message));
  }
  if (const SeasonEntry* known = find_entry(season.entries, entry->key)) {
    return reply(error_response(
        409, fmt::format("this key is on the entry list already, as '{}'; an admin can change that",
                         known->name)));
  }
  const SignUp sign_up{season.rules.name, *entry, format_origin(request.address),
                       format_utc(time_since_1970())};
  post_to_inbox(parts.inbox, reply, [&inbox = parts.inbox, sign_up]() -> Result<Json> {
    CHICANE_TRY(inbox.add(sign_up));
    spdlog::info("{}: {} has signed up", sign_up.championship, sign_up.entry.name);
    return Json{{"state", "waiting"}, {"entry", entry_json(sign_up.entry)}};
  });
}

/// It shows nothing of a sign-up's text, which no admin has seen yet.
HttpResponse sign_up_state(const InboxParts& parts, const HttpRequest& request,
                           const Viewer& viewer) {
  const std::shared_ptr<const LeagueView> league = parts.league.view();
  const std::optional<FoundSeason> found = season_in_path(parts, *league, request, viewer);
  if (!found) {
    return no_such_championship();
  }
  const std::string key = lower_case(request.parameters.at("key"));
  const bool is_waiting =
      parts.inbox.contents()->find_sign_up(found->season->rules.name, key) != nullptr;
  const bool is_entered = find_entry(found->season->entries, key) != nullptr;
  return json_response({{"state", is_entered ? "entered" : (is_waiting ? "waiting" : "none")}});
}

/// Only those who drove in a session may report on it. A row has a `driver`.
void file_report(Inbox& inbox, IncidentReport report, const auto& rows, const Reply& reply) {
  const auto row =
      std::ranges::find(rows, report.key, [](auto& one) { return format_hex(one.driver.key); });
  if (row == rows.end()) {
    return reply(error_response(404, "this key drove in no session with this id"));
  }
  report.name = row->driver.name;
  post_to_inbox(inbox, reply, [&inbox, report]() -> Result<Json> {
    const Result<std::uint64_t> number = inbox.add(report);
    CHICANE_TRY(number);
    spdlog::info("{}: {} has made report {}", report.room, report.name, *number);
    return Json{{"report", *number}};
  });
}

void take_report(const InboxParts& parts, const HttpRequest& request, const Viewer& /*viewer*/,
                 const Json& statement, const Reply& reply) {
  const Json& tick = statement.at("tick");
  const std::string text = statement.value("text", "");
  if (!tick.is_number_unsigned() || tick > max_race_ticks || text.size() > max_report_bytes) {
    return reply(error_response(
        422, fmt::format("expected a tick from 0 to {}, and at most {} bytes of text",
                         max_race_ticks, max_report_bytes)));
  }
  IncidentReport report{.session_id = request.parameters.at("id"),
                        .key = statement.at("key"),
                        .tick = tick,
                        .text = text,
                        .received_utc = format_utc(time_since_1970())};
  for (const auto list = parts.rooms.get(); const RegisteredRoom& room : list->rooms) {
    if (const auto status = room.status->get();
        !report.session_id.empty() && status->view.session_id == report.session_id) {
      report.room = room.settings().name;
      return file_report(parts.inbox, report, status->view.placings, reply);
    }
  }
  const auto on_read = [&inbox = parts.inbox, report, reply](const Result<StoredResults>& stored) {
    const StoredResults session = stored && !stored->results.time_trial ? *stored : StoredResults();
    IncidentReport placed = report;
    placed.room = session.origin.room;
    file_report(inbox, placed, session.results.classification, reply);
  };
  if (!parts.archive.read(report.session_id, on_read)) {
    reply(error_response(503, "the archive is busy; try again in a moment"));
  }
}

}  // namespace

void add_inbox_routes(Router& router, const InboxParts& parts) {
  router.add(
      "POST", "/api/v1/championships/{championship}/sign-ups",
      parts.members.guard(signed_handler(parts, sign_up_purpose, "championship", take_sign_up)),
      inbox_limits);
  router.add("GET", "/api/v1/championships/{championship}/sign-ups/{key}",
             parts.members.guard(
                 [parts](const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
                   reply(sign_up_state(parts, request, viewer));
                 }));
  router.add("POST", "/api/v1/reports/{id}",
             parts.members.guard(signed_handler(parts, report_purpose, "id", take_report)),
             inbox_limits);
}

}  // namespace chicane
