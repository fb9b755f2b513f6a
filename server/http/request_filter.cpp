#include "server/http/request_filter.hpp"

#include <algorithm>

#include <strings.h>

#include "shared/crypto/secret.hpp"

namespace chicane {
namespace {

/// `'self'` takes in the page's own WebSocket.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "connect-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data: blob:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The pointer only makes the permit not null.
template <class Release>
Permit make_permit(RequestFilter* filter, Release release) {
  return Permit(filter, [release](RequestFilter*) { release(); });
}

std::string bearer_token_of(const std::string& authorization) {
  constexpr std::string_view scheme = "Bearer ";
  if (strncasecmp(authorization.c_str(), scheme.data(), scheme.size()) != 0) {
    return {};
  }
  return authorization.substr(
      std::min(authorization.find_first_not_of(' ', scheme.size()), authorization.size()));
}

}  // namespace

HttpResponse body_too_large(const Route& route) {
  return error_response(413, fmt::format("the body is too large; expected at most {} bytes",
                                         route.options.max_body_bytes));
}

RequestFilter::RequestFilter(Site site, Metrics& metrics, HttpLimits limits)
    : site_(std::move(site)), metrics_(&metrics), limits_(limits) {}

Admission RequestFilter::admit(const Address& peer) {
  Admission admission;
  if (connections_ >= limits_.connections) {
    admission.refusal = error_response(503, "the server has too many connections; try again later");
  } else if (!site_.trusts(peer)) {
    admission.refusal = take_permit(peer, admission.of_origin);
  }
  if (!admission.refusal) {
    metrics_->http_connections.set(++connections_);
    admission.in_all =
        make_permit(this, [this] { metrics_->http_connections.set(--connections_); });
  }
  return admission;
}

std::optional<HttpResponse> RequestFilter::take_permit(const Address& address, Permit& permit) {
  const auto entry = connections_by_origin_.try_emplace(origin_of(address)).first;
  if (entry->second >= limits_.connections_per_origin) {
    return error_response(429, fmt::format("too many connections from {}; expected at most {}",
                                           format_origin(address), limits_.connections_per_origin));
  }
  ++entry->second;
  permit = make_permit(this, [this, entry] {
    if (--entry->second == 0) {
      connections_by_origin_.erase(entry);
    }
  });
  return std::nullopt;
}

Permit RequestFilter::hold_body_bytes(std::size_t bytes) {
  if (body_bytes_ + bytes > limits_.body_bytes_in_all) {
    return nullptr;
  }
  body_bytes_ += bytes;
  return make_permit(this, [this, bytes] { body_bytes_ -= bytes; });
}

bool RequestFilter::is_from_fleet(const RequestHead& head) const {
  return !head.fleet.empty() && !fleet_credentials_.empty() &&
         is_same_secret(derive_from({}, head.fleet), derive_from({}, fleet_credentials_));
}

RoutedRequest RequestFilter::examine(const RequestHead& head, const Address& peer, Instant now) {
  RoutedRequest routed;
  const bool from_fleet = is_from_fleet(head);
  routed.request = {.method = head.method == "HEAD" ? "GET" : head.method,
                    .bearer_token = bearer_token_of(head.authorization),
                    .if_none_match = head.if_none_match,
                    .accepts_gzip = head.accepts_gzip,
                    .address = from_fleet ? forwarded_address(head.forwarded_for).value_or(peer)
                                          : site_.real_address(peer, head.forwarded_for),
                    .is_from_fleet = from_fleet};
  if (!from_fleet && !head.fleet.empty()) {
    routed.refusal =
        error_response(502, "the hosting server has restarted, or another has its fleet address");
  } else if (from_fleet || site_.trusts(peer)) {
    routed.refusal = take_permit(routed.request.address, routed.of_origin);
  }
  if (!routed.refusal) {
    routed.refusal = find_refusal(head, routed, now);
  }
  return routed;
}

std::optional<HttpResponse> RequestFilter::find_refusal(const RequestHead& head,
                                                        RoutedRequest& routed, Instant now) {
  HttpRequest& request = routed.request;
  const bool is_about_server = head.method == "OPTIONS" && head.target == "*";
  Result<Target> target = is_about_server ? Target{} : read_target(head.target);
  if (!target) {
    return error_response(400, target.error().message);
  }
  const std::string host = target->authority.value_or(head.hosts.empty() ? "" : head.hosts.front());
  // The server that has passed a request on has checked its host and its origin.
  if (const Status known = site_.check_host(host); !known && !request.is_from_fleet) {
    return error_response(403, known.error().message);
  }
  if (is_about_server) {
    return HttpResponse{.status = 204};
  }
  request.path = std::move(target->path);
  request.query = std::move(target->query);
  // A proxy may pass the prefix on, or remove it.
  const std::string prefix =
      site_.public_url && !request.is_from_fleet ? site_.public_url->prefix : "";
  if (request.path == prefix) {
    return HttpResponse{.status = 308, .headers = {{"Location", prefix + '/'}}};
  }
  if (request.path.starts_with(prefix + '/')) {
    request.path.erase(0, prefix.size());
  }

  const Router::Match match = router_.match(request, now);
  routed.route = match.route;
  if (match.refusal) {
    return match.refusal;
  }
  if (head.content_length.value_or(0) > match.route->options.max_body_bytes) {
    return body_too_large(*match.route);
  }
  if (!head.wants_websocket && !match.route->options.only_own_pages) {
    return std::nullopt;
  }
  if (const Status own = site_.check_origin(head.origin, host); !own && !request.is_from_fleet) {
    return error_response(403, own.error().message);
  }
  return match.route->pattern == stream_path ? refusal_of_handshake(head) : std::nullopt;
}

void RequestFilter::finish(HttpResponse& response, const Route* route) {
  metrics_->count_request(route == nullptr ? "none" : std::string_view(route->pattern),
                          response.status);
  auto& headers = response.headers;
  if (std::ranges::none_of(headers, [](const auto& h) { return h.first == "Cache-Control"; })) {
    headers.emplace_back("Cache-Control", "no-store");
  }
  if (!response.type.empty()) {
    headers.emplace_back("Content-Type", response.type);
  }
  headers.emplace_back("Content-Security-Policy", content_security_policy);
  headers.emplace_back("X-Content-Type-Options", "nosniff");
  headers.emplace_back("Referrer-Policy", "same-origin");
  headers.emplace_back("Cross-Origin-Opener-Policy", "same-origin");
  headers.emplace_back("Cross-Origin-Resource-Policy", "same-origin");
}

}  // namespace chicane
