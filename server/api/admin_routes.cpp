#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "server/admin/admin_service.hpp"
#include "server/api/routes.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// It also bounds the guesses at the token.
constexpr RouteOptions admin_limits{.max_body_bytes = 8192,
                                    .rate = {.per_minute = 120, .burst = 60}};
constexpr std::size_t max_order_text_bytes = 200;

struct AdminRoute {
  std::string_view method;
  std::string_view name;
  AdminAction* action;
  // Fields of the body.
  std::array<std::string_view, 2> required;
  std::array<std::string_view, 7> optional;
};

constexpr auto admin_routes = std::to_array<AdminRoute>({
    {"GET", "drivers", order::list_drivers},
    {"GET", "chat", order::list_chat},
    {"GET", "bans", order::list_bans},
    {"GET", "decisions", order::list_decisions},
    {"GET", "reports", order::list_reports},
    {"GET", "sign-ups", order::list_sign_ups},
    {"POST", "reload", order::reload},
    {"POST", "go", order::go, {}, {"room"}},
    {"POST", "restart", order::restart, {}, {"room"}},
    {"POST", "skip", order::skip, {}, {"room"}},
    {"POST", "pause", order::pause, {}, {"room"}},
    {"POST", "resume", order::resume, {}, {"room"}},
    {"POST", "kick", order::kick, {"driver"}, {"room", "reason"}},
    {"POST", "say", order::say, {"text"}, {"room"}},
    {"POST", "mute", order::mute, {"driver"}, {"room"}},
    {"POST", "unmute", order::unmute, {"driver"}, {"room"}},
    {"POST", "penalise", order::penalise, {"driver", "penalty_s"}, {"room", "result", "reason"}},
    {"POST", "disqualify", order::disqualify, {"driver"}, {"room", "result", "reason"}},
    {"POST", "drive-through", order::drive_through, {"driver"}, {"room", "reason"}},
    {"POST", "safety-car", order::safety_car, {"state"}, {"room"}},
    {"POST", "withdraw", order::withdraw, {"decision"}, {"room", "result", "reason"}},
    {"POST", "close-report", order::close_report, {"report"}},
    {"POST",
     "approve",
     order::approve,
     {"driver"},
     {"championship", "name", "number", "car", "team", "class"}},
    {"POST", "reject", order::reject, {"driver"}, {"championship"}},
    {"POST",
     "enter",
     order::enter,
     {"driver"},
     {"championship", "key", "name", "number", "car", "team", "class"}},
    {"POST", "remove-entry", order::remove_entry, {"driver"}, {"championship"}},
    {"POST", "grid", order::set_grid, {"drivers"}, {"room"}},
    {"POST", "count", order::count, {"round", "result"}, {"championship"}},
    {"POST", "ban", order::ban, {"target"}, {"room", "reason", "with_address"}},
    {"POST", "unban", order::unban, {"target"}},
    {"POST", "remove-laps", order::remove_laps, {"driver"}, {"room"}},
    {"POST", "remove-lap", order::remove_lap, {"id"}},
    {"POST", "readmit-lap", order::readmit_lap, {"id"}},
    {"POST", "remove-result", order::remove_result, {"id"}},
});

template <class Text>
Status read_order_text(const std::string& key, const Json& value, Text& text) {
  if (!value.is_string() || value.get_ref<const std::string&>().size() > max_order_text_bytes) {
    return fail("{} is wrong; expected text of at most {} bytes", key, max_order_text_bytes);
  }
  text = value.get<std::string>();
  return {};
}

template <class Whole>
Status read_order_number(const std::string& key, const Json& value, int low, int high,
                         Whole& number) {
  if (!value.is_number_integer() || value.get<double>() < low || value.get<double>() > high) {
    return fail("{} is wrong; expected a whole number from {} to {}", key, low, high);
  }
  number = value.get<int>();
  return {};
}

Status read_penalty(const Json& value, AdminOrder& order) {
  constexpr double most_s = to_seconds(max_decided_penalty_us);
  const double seconds = value.is_number() ? value.get<double>() : 0;
  order.penalty_us = std::abs(seconds) <= most_s ? std::llround(seconds * 1e6) : 0;
  return order.penalty_us != 0
             ? Status()
             : fail("penalty_s is wrong; expected a number from -{0} to {0}, but not 0", most_s);
}

Status read_drivers(const Json& value, AdminOrder& order) {
  if (!value.is_array() || value.empty() || value.size() > max_seats) {
    return fail("drivers is wrong; expected a list of 1 to {} names or keys", max_seats);
  }
  for (const Json& driver : value) {
    CHICANE_TRY(read_order_text("a driver", driver, order.drivers.emplace_back()));
  }
  return {};
}

/// The key is one that some route takes.
Status read_order_field(const std::string& key, const Json& value, AdminOrder& order) {
  const std::map<std::string, std::string*> texts{
      {"room", &order.room},      {"championship", &order.championship},
      {"result", &order.result},  {"reason", &order.reason},
      {"text", &order.text},      {"driver", &order.subject},
      {"target", &order.subject}, {"id", &order.subject}};
  const std::map<std::string, std::optional<std::string>*> entry_texts{{"key", &order.key},
                                                                       {"name", &order.name},
                                                                       {"car", &order.car},
                                                                       {"team", &order.team},
                                                                       {"class", &order.car_class}};
  // An empty one would send the decision to the running session.
  if (key == "result" && value == Json("")) {
    return fail("result is empty; expected a session's id");
  }
  if (texts.contains(key)) {
    return read_order_text(key, value, *texts.at(key));
  }
  if (entry_texts.contains(key)) {
    return read_order_text(key, value, *entry_texts.at(key));
  }
  if (key == "penalty_s" || key == "drivers") {
    return key == "drivers" ? read_drivers(value, order) : read_penalty(value, order);
  }
  if (key == "state") {
    order.is_on = value == "on";
    return order.is_on || value == "off" ? Status() : fail("state is wrong; expected on or off");
  }
  if (key == "with_address") {
    order.with_address = value == true;
    return value.is_boolean() ? Status() : fail("with_address is wrong; expected true or false");
  }
  return key == "number"
             ? read_order_number(key, value, 0, max_car_number, order.car_number)
             : read_order_number(key, value, 1, std::numeric_limits<int>::max(), order.number);
}

Status check_order_keys(const Json& body, const AdminRoute& route) {
  std::vector<std::string_view> known(route.required.begin(), route.required.end());
  known.insert(known.end(), route.optional.begin(), route.optional.end());
  std::erase(known, std::string_view());
  for (const auto& [key, value] : body.items()) {
    if (std::ranges::count(known, key) == 0) {
      return fail("{} has no field {}; expected {}", route.name, excerpt(key),
                  known.empty() ? "none" : fmt::to_string(fmt::join(known, " or ")));
    }
  }
  for (const std::string_view key : route.required) {
    if (!key.empty() && !body.contains(key)) {
      return fail("the field {} is missing", key);
    }
  }
  return {};
}

Result<AdminOrder> read_order(const HttpRequest& request, const AdminRoute& route) {
  if (route.method == "GET") {
    return AdminOrder{.room = std::string(request.query_value("room")),
                      .championship = std::string(request.query_value("championship")),
                      .result = std::string(request.query_value("result"))};
  }
  // Passing over a room that was named here could give the order to another.
  if (!request.query.empty()) {
    return fail("{} takes no query; expected its fields in a JSON body", route.name);
  }
  const Json body = request.body.empty() ? Json::object() : Json::parse(request.body, {}, false);
  if (!body.is_object()) {
    return fail("the body is not a JSON object");
  }
  CHICANE_TRY(check_order_keys(body, route));
  AdminOrder order;
  for (const auto& [key, value] : body.items()) {
    CHICANE_TRY(read_order_field(key, value, order));
  }
  return order;
}

std::optional<HttpResponse> check_token(std::string_view token, std::string_view given) {
  if (token.empty()) {
    return error_response(403, "this server has no admin token, and so no admin access");
  }
  if (!is_admin_token(token, given)) {
    HttpResponse refusal = error_response(
        401, given.empty() ? "this needs the admin token" : "the admin token is wrong");
    refusal.headers.emplace_back("WWW-Authenticate", "Bearer");
    return refusal;
  }
  return std::nullopt;
}

}  // namespace

void add_admin_routes(Router& router, AdminService& admin, const std::string& token) {
  for (const AdminRoute& route : admin_routes) {
    const auto handler = [&admin, &route, token](const HttpRequest& request, const Reply& reply) {
      if (std::optional<HttpResponse> refusal = check_token(token, request.bearer_token)) {
        reply(*std::move(refusal));
      } else if (Result<AdminOrder> order = read_order(request, route)) {
        admin.submit(route.action, *std::move(order), [reply](const Result<Json>& done) {
          reply(done ? json_response(*done) : error_response(409, done.error().message));
        });
      } else {
        reply(error_response(400, order.error().message));
      }
    };
    router.add(std::string(route.method), fmt::format("/api/v1/admin/{}", route.name), handler,
               admin_limits);
  }
}

}  // namespace chicane
