#include "server/api/new_room_routes.hpp"

#include "server/fleet/addresses.hpp"
#include "server/on_demand/room_maker.hpp"
#include "shared/io/url.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_room_request_bytes = 8192;
/// It bounds the requests that are refused. `AddressQuota` bounds the rooms.
constexpr RequestRate room_request_rate{.per_minute = 120, .burst = 60};

HttpResponse rooms_are_not_made() {
  return error_response(403, "this server makes no rooms; its config has no [new_rooms]");
}

HttpResponse refusal_response(const RoomRefusal& refusal) {
  HttpResponse response = error_response(refusal.status, refusal.cause);
  if (refusal.retry_after.count() > 0) {
    response.headers.emplace_back("Retry-After", std::to_string(refusal.retry_after.count()));
  }
  return response;
}

/// Without a public address, a bot comes by the name that a browser does.
std::string own_bot_address(const NewRoomParts& parts) {
  if (!parts.public_address.empty()) {
    return parts.public_address;
  }
  const std::string host = parse_http_url(parts.server.url).value_or(HttpUrl()).host;
  return host_and_port(host, parts.server.udp_port);
}

RoomMaker::OnOutcome answer_outcome(const NewRoomParts& parts, const RoomOffer& offer,
                                    const Reply& reply) {
  return [url = parts.server.url, own = own_bot_address(parts), empty_s = offer.config.empty_s,
          reply](const MakingOutcome& outcome) {
    const auto* room = std::get_if<MadeRoom>(&outcome);
    if (room == nullptr) {
      return reply(refusal_response(std::get<RoomRefusal>(outcome)));
    }
    reply(json_response({{"name", room->name},
                         {"invite", fmt::format("{}#/rooms?room={}", url, room->name)},
                         {"address", (room->host.empty() ? own : room->host) + '/' + room->name},
                         {"empty_s", empty_s}},
                        201));
  };
}

void take_visitors_request(const NewRoomParts& parts, const HttpRequest& request,
                           const Reply& reply) {
  const std::shared_ptr<const RoomOffer> offer = parts.maker.offer();
  if (!offer) {
    return reply(rooms_are_not_made());
  }
  if (parts.leaderboard.is_banned(request.address)) {
    return reply(error_response(403, "this address is banned from the server"));
  }
  const Json body = Json::parse(request.body, nullptr, false);
  Result<RoomRequest> wanted = read_room_request(body, *offer);
  if (!wanted) {
    return reply(error_response(400, wanted.error().message));
  }
  parts.maker.make(offer, *std::move(wanted), request.address,
                   answer_outcome(parts, *offer, reply));
}

void take_servers_order(const NewRoomParts& parts, const HttpRequest& request, const Reply& reply) {
  const std::shared_ptr<const RoomOffer> offer = parts.maker.offer();
  if (!offer) {
    return reply(rooms_are_not_made());
  }
  Json body = Json::parse(request.body, nullptr, false);
  if (!body.is_object() || !body["room"].is_string() ||
      !is_room_name(body["room"].get<std::string>())) {
    return reply(error_response(400, "expected an object with a room's name, and a request"));
  }
  Result<RoomRequest> wanted = read_room_request(body["request"], *offer);
  if (!wanted) {
    return reply(error_response(400, wanted.error().message));
  }
  parts.maker.host(offer, *std::move(wanted), body["room"], answer_outcome(parts, *offer, reply));
}

}  // namespace

void add_new_room_routes(Router& router, const NewRoomParts& parts) {
  router.add("GET", "/api/v1/new-rooms", [parts](const HttpRequest&, const Reply& reply) {
    const std::shared_ptr<const RoomOffer> offer = parts.maker.offer();
    reply(json_response({{"offer", offer ? offer_json(*offer) : Json()}}));
  });
  router.add("POST", "/api/v1/rooms", std::bind_front(take_visitors_request, parts),
             {max_room_request_bytes, room_request_rate, /*only_own_pages=*/true});
  router.add("POST", std::string(hosting_path),
             only_from_fleet(std::bind_front(take_servers_order, parts)),
             {.max_body_bytes = max_room_request_bytes});
}

}  // namespace chicane
