// An order about a room or a connected driver goes to the server that has it, if that has this
// server's key. It checks the admin token again, against its own.

#include <algorithm>
#include <array>
#include <set>

#include "server/access/ban_file.hpp"
#include "server/api/fleet_drivers.hpp"
#include "server/api/fleet_routes.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/crypto/keys.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::string_view admin_route_prefix = "/api/v1/admin/";

/// These need no room where there is only one.
constexpr auto orders_about_a_room = std::to_array<std::string_view>(
    {"chat", "go", "grid", "pause", "restart", "resume", "safety-car", "say", "skip"});
constexpr auto orders_about_a_driver = std::to_array<std::string_view>(
    {"ban", "disqualify", "drive-through", "kick", "mute", "penalise", "unmute"});
/// Rooms of one name share a ledger, which outlives their servers.
constexpr auto lists_from_a_ledger = std::to_array<std::string_view>({"decisions", "reports"});

/// One order, on the HTTP thread, until it is known where it goes.
class RoutedOrder : public std::enable_shared_from_this<RoutedOrder> {
 public:
  /// The handlers are this server's own: of this order, and of the list of drivers.
  RoutedOrder(FleetView& fleet, const HttpHandler& here, const HttpHandler& list_drivers,
              HttpRequest request, Reply reply)
      : fleet_(&fleet),
        here_(&here),
        list_drivers_(&list_drivers),
        request_(std::move(request)),
        reply_(std::move(reply)),
        body_(request_.body.empty() ? Json::object() : Json::parse(request_.body, {}, false)) {}

  void route() {
    const std::string name = order_name();
    const RoomName room = RoomName::parse(field("room"));
    const bool may_move = !request_.is_from_fleet && body_.is_object();
    const bool is_live = may_move && field("result").empty();
    if (!room.room.empty() && may_move) {
      find_remote_room(fleet_->directory, room, then(&RoutedOrder::check_namesakes));
    } else if (is_live && name == "drivers") {
      (*list_drivers_)(question(), then(&RoutedOrder::list_all_drivers));
    } else if (is_live && std::ranges::count(orders_about_a_driver, name) > 0 && names_driver()) {
      (*list_drivers_)(question(), then(&RoutedOrder::look_for_driver));
    } else if (is_live && std::ranges::count(orders_about_a_room, name) > 0 &&
               fleet_->directory.own_rooms().get()->rooms.empty()) {
      read_all_rooms(fleet_->directory, then(&RoutedOrder::send_to_only_room));
    } else {
      carry_out(std::nullopt);
    }
  }

 private:
  template <class Found>
  std::function<void(Found)> then(void (RoutedOrder::*step)(const Found&)) {
    return fleet_->on_http_thread(std::bind_front(step, shared_from_this()));
  }

  std::string order_name() const { return request_.path.substr(admin_route_prefix.size()); }

  std::string field(const char* key) const {
    if (request_.method == "GET") {
      return std::string(request_.query_value(key));
    }
    return body_.contains(key) && body_[key].is_string() ? body_[key].get<std::string>() : "";
  }

  void set_room(const std::string& room) {
    if (request_.method == "GET") {
      request_.query["room"] = room;
    } else {
      body_["room"] = room;
      request_.body = *json_response(body_).body;
    }
  }

  std::string driver() const { return field("driver") + field("target"); }

  /// Any server can ban a key or an address.
  bool names_driver() const { return !driver().empty() && !BanFile::target_of(field("target")); }

  HttpRequest question() const {
    return {.method = "GET", .bearer_token = request_.bearer_token, .address = request_.address};
  }

  bool is_about(const Json& listed) const {
    const Result<PublicKey> key = parse_public_key(listed["key"].get<std::string>());
    return key && answers_to({listed["name"].get<std::string>(), *key}, driver());
  }

  void refuse(std::string_view cause, const std::vector<std::string>& rooms) {
    constexpr std::size_t rooms_named = 8;
    reply_(error_response(
        409, fmt::format("{}; expected one of {}", cause, first_few(rooms, rooms_named))));
  }

  /// Another server's id stays in the name, so that no room here takes the order.
  void carry_out(const std::optional<RemoteRoom>& remote) {
    if (remote && fleet_->directory.shares_key_with(remote->server)) {
      set_room(remote->qualified_name());
      fleet_->directory.ask(remote->server, request_, reply_);
      return;
    }
    const bool is_in_ledger = std::ranges::count(lists_from_a_ledger, order_name()) > 0;
    if (remote && !is_in_ledger && field("result").empty()) {
      reply_(error_response(409, fmt::format("room {} is on a server of another key, which is not "
                                             "given this admin token; send the order there",
                                             remote->qualified_name())));
      return;
    }
    const RoomName room = RoomName::parse(field("room"));
    if (!room.room.empty() && (is_in_ledger || room.server == fleet_->directory.id())) {
      set_room(room.room);
    }
    (*here_)(request_, reply_);
  }

  void check_namesakes(const std::optional<RemoteRoom>& remote) {
    chosen_ = remote;
    if (remote && request_.method != "GET" && RoomName::parse(field("room")).server.empty()) {
      read_namesakes(fleet_->directory, remote->name, then(&RoutedOrder::send_unless_in_doubt));
    } else {
      carry_out(remote);
    }
  }

  bool is_of_fleet(const DirectoryReading& found, const DirectoryRoom& room) const {
    return fleet_->directory.shares_key_with(found.rows->servers.at(room.server));
  }

  /// A guess could restart the wrong race.
  void send_unless_in_doubt(const DirectoryReading& found) {
    const std::string name = field("room");
    std::vector<std::string> busy;
    for (const DirectoryRoom& room : found.rows->rooms) {
      if (room.name == name && room.drivers > 0 && is_of_fleet(found, room)) {
        busy.push_back(RoomName{room.name, room.server}.text());
      }
    }
    const std::shared_ptr<const RoomList> list = fleet_->directory.own_rooms().get();
    if (const RegisteredRoom* own = list->find(name);
        own != nullptr && own->status->get()->view.drivers > 0) {
      busy.push_back(RoomName{name, fleet_->directory.id()}.text());
    }
    if (!chosen_ || busy.empty() || busy == std::vector{chosen_->qualified_name()}) {
      carry_out(chosen_);
      return;
    }
    if (std::ranges::count(busy, chosen_->qualified_name()) == 0) {
      busy.push_back(chosen_->qualified_name());
    }
    refuse(fmt::format("several servers have a room {}", excerpt(name)), busy);
  }

  void send_to_only_room(const DirectoryReading& found) {
    std::vector<DirectoryRoom> rooms;
    std::ranges::copy_if(found.rows->rooms, std::back_inserter(rooms),
                         [&](const DirectoryRoom& room) { return is_of_fleet(found, room); });
    if (rooms.size() == 1) {
      carry_out(RemoteRoom{found.rows->servers.at(rooms.front().server), rooms.front().name});
      return;
    }
    // A championship's grid is in its ledger, which any server writes.
    if (order_name() == "grid") {
      carry_out(std::nullopt);
      return;
    }
    std::vector<std::string> names;
    names.reserve(rooms.size());
    for (const DirectoryRoom& room : rooms) {
      names.push_back(RoomName{room.name, room.server}.text());
    }
    names.empty() ? reply_(error_response(409, "no server of this key has a room"))
                  : refuse("name a room", names);
  }

  void look_for_driver(const HttpResponse& own) {
    const Result<Json> drivers = drivers_in(own);
    if (!drivers || std::any_of(drivers->begin(), drivers->end(),
                                std::bind_front(&RoutedOrder::is_about, this))) {
      carry_out(std::nullopt);
    } else {
      gather_drivers(fleet_->directory, request_, then(&RoutedOrder::send_to_driver));
    }
  }

  void send_to_driver(const std::vector<ServerDrivers>& servers) {
    const DirectoryServer* host = nullptr;
    std::set<std::string> rooms;
    for (const ServerDrivers& one : servers) {
      for (const Json& listed : one.drivers) {
        if (is_about(listed)) {
          host = &one.server;
          rooms.insert(listed["room"].get<std::string>());
        }
      }
    }
    if (rooms.size() > 1) {
      refuse(fmt::format("{} is in several rooms, so name a room", excerpt(driver())),
             {rooms.begin(), rooms.end()});
    } else if (host != nullptr) {
      fleet_->directory.ask(*host, request_, reply_);
    } else {
      carry_out(std::nullopt);
    }
  }

  void list_all_drivers(const HttpResponse& own) {
    const Result<Json> drivers = drivers_in(own);
    if (!drivers) {
      reply_(own);
      return;
    }
    auto answer = [all = *drivers, reply = reply_](const auto& servers) mutable {
      Json unanswered = Json::array();
      for (const ServerDrivers& one : servers) {
        all.insert(all.end(), one.drivers.begin(), one.drivers.end());
        if (!one.error.empty()) {
          unanswered.push_back({{"server", one.server.id}, {"error", one.error}});
        }
      }
      reply(json_response({{"drivers", std::move(all)}, {"unanswered", std::move(unanswered)}}));
    };
    gather_drivers(fleet_->directory, request_, answer);
  }

  FleetView* fleet_;
  const HttpHandler* here_;
  const HttpHandler* list_drivers_;
  HttpRequest request_;
  Reply reply_;
  Json body_;
  std::optional<RemoteRoom> chosen_;
};

}  // namespace

void relay_admin_routes(Router& router, FleetView& fleet, const std::string& admin_token) {
  const HttpHandler list_drivers =
      std::ranges::find(router.routes(), "/api/v1/admin/drivers", &Route::pattern)->handler;
  for (Route& route : router.routes()) {
    if (!route.pattern.starts_with(admin_route_prefix)) {
      continue;
    }
    route.handler = [&fleet, admin_token, list_drivers, here = route.handler](HttpRequest request,
                                                                              Reply reply) {
      if (is_admin_token(admin_token, request.bearer_token)) {
        std::make_shared<RoutedOrder>(fleet, here, list_drivers, std::move(request),
                                      std::move(reply))
            ->route();
      } else {
        here(std::move(request), std::move(reply));
      }
    };
  }
}

}  // namespace chicane
