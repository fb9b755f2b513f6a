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
constexpr RouteOptions admin_limits{.max_body_bytes = 4096,
                                    .rate = {.per_minute = 120, .burst = 60}};
constexpr std::size_t max_order_text_bytes = 200;
constexpr int max_penalty_s = 3600;

struct AdminRoute {
  std::string_view method;
  std::string_view name;
  AdminService::Action action;
  // Fields of the body.
  std::array<std::string_view, 2> required;
  std::array<std::string_view, 3> optional;
};

constexpr auto admin_routes = std::to_array<AdminRoute>({
    {"GET", "drivers", &AdminService::list_drivers},
    {"GET", "bans", &AdminService::list_bans},
    {"POST", "reload", &AdminService::reload},
    {"POST", "go", &AdminService::go, {}, {"room"}},
    {"POST", "restart", &AdminService::restart, {}, {"room"}},
    {"POST", "skip", &AdminService::skip, {}, {"room"}},
    {"POST", "kick", &AdminService::kick, {"driver"}, {"room", "reason"}},
    {"POST", "penalise", &AdminService::penalise, {"driver", "penalty_s"}, {"room"}},
    {"POST", "ban", &AdminService::ban, {"target"}, {"room", "reason", "with_address"}},
    {"POST", "unban", &AdminService::unban, {"target"}},
    {"POST", "remove-laps", &AdminService::remove_laps, {"driver"}},
    {"POST", "remove-lap", &AdminService::remove_lap, {"id"}},
    {"POST", "readmit-lap", &AdminService::readmit_lap, {"id"}},
    {"POST", "remove-result", &AdminService::remove_result, {"id"}},
});

Status read_order_text(const std::string& key, const Json& value, std::string& text) {
  if (!value.is_string() || value.get_ref<const std::string&>().size() > max_order_text_bytes) {
    return fail("{} is wrong; expected text of at most {} bytes", key, max_order_text_bytes);
  }
  text = value;
  return {};
}

/// The key is one that some route takes.
Status read_order_field(const std::string& key, const Json& value, AdminOrder& order) {
  if (key == "penalty_s") {
    if (!value.is_number_integer() || value == 0 || std::abs(value.get<double>()) > max_penalty_s) {
      return fail("penalty_s is wrong; expected a whole number from -{0} to {0}, but not 0",
                  max_penalty_s);
    }
    order.penalty_s = value;
    return {};
  }
  if (key == "with_address") {
    order.with_address = value == true;
    return value.is_boolean() ? Status() : fail("with_address is wrong; expected true or false");
  }
  if (key == "room" || key == "reason") {
    return read_order_text(key, value, key == "room" ? order.room : order.reason);
  }
  return read_order_text(key, value, order.subject);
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
    return AdminOrder{.room = std::string(request.query_value("room"))};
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

// Digests are compared, so that the time tells nothing of the token's length either.
bool is_admin_token(std::string_view token, std::string_view given) {
  return !token.empty() && is_same_secret(derive_from({}, token), derive_from({}, given));
}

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
