// Decides what becomes of a connection and of a request, from its headers alone. It does no I/O,
// and belongs to the HTTP thread.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "server/http/http_server.hpp"
#include "server/http/request_head.hpp"

namespace chicane {

/// One of a limited number, which is given back when the last copy goes.
using Permit = std::shared_ptr<void>;

struct Admission {
  std::optional<HttpResponse> refusal;
  Permit in_all;
  Permit of_origin;
};

struct RoutedRequest {
  HttpRequest request;
  const Route* route = nullptr;
  /// Any response that needs no handler.
  std::optional<HttpResponse> refusal;
  /// A proxy's connection serves many, so behind one it is the request that takes a permit.
  Permit of_origin;
};

class RequestFilter {
 public:
  /// It outlives the permits that it gives.
  RequestFilter(Site site, Metrics& metrics, HttpLimits limits);

  void set_router(Router router) { router_ = std::move(router); }
  void set_fleet_credentials(std::string text) { fleet_credentials_ = std::move(text); }

  Admission admit(const Address& peer);
  /// The head has passed `refusal_of_head`.
  RoutedRequest examine(const RequestHead& head, const Address& peer, Instant now);
  /// Counts the response, and adds the headers that every one has.
  void finish(HttpResponse& response, const Route* route);

  /// Reserves memory for part of a body. Null if the limit for all bodies is reached.
  Permit hold_body_bytes(std::size_t bytes);

  const HttpLimits& limits() const { return limits_; }

 private:
  bool is_from_fleet(const RequestHead& head) const;
  std::optional<HttpResponse> take_permit(const Address& address, Permit& permit);
  std::optional<HttpResponse> find_refusal(const RequestHead& head, RoutedRequest& routed,
                                           Instant now);

  Site site_;
  Metrics* metrics_;
  HttpLimits limits_;
  Router router_;
  std::string fleet_credentials_;
  std::size_t connections_ = 0;
  std::map<Ip, std::size_t> connections_by_origin_;
  std::size_t body_bytes_ = 0;
};

HttpResponse body_too_large(const Route& route);

}  // namespace chicane
