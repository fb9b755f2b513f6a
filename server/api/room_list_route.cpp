// The list of rooms: this server's own, and those of all that share its database.

#include <algorithm>

#include "server/api/fleet_routes.hpp"
#include "server/api/room_json.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_room_search_bytes = 100;

struct RoomQuery {
  RoomName name;
  std::string search;  // In lower case.
  Paging paging;
  Viewer viewer;
  bool is_plain = false;  // The request has no query.

  bool admits(std::string_view room, std::string_view server) const {
    return (name.room.empty() || name.room == room) &&
           (name.server.empty() || name.server == server);
  }
  bool finds(std::string_view text) const {
    return search.empty() || lower_case(text).find(search) != std::string::npos;
  }
  /// A stranger finds a locked room by its name alone.
  bool finds(std::string_view room, std::string_view track, const DirectoryServer& server,
             bool is_shown) const {
    return admits(room, server.id) &&
           (finds(room) || (is_shown && (finds(track) || finds(server.name) || finds(server.id))));
  }
};

Result<RoomQuery> read_room_query(const HttpRequest& request, const Viewer& viewer) {
  Result<Paging> paging = read_paging(request);
  CHICANE_TRY(paging);
  if (request.query_value("limit").empty()) {
    paging->limit = Paging::most;
  }
  const std::string_view search = trimmed(request.query_value("search"));
  if (search.size() > max_room_search_bytes) {
    return fail("search is too long; expected at most {} bytes", max_room_search_bytes);
  }
  return RoomQuery{RoomName::parse(request.query_value("name")), lower_case(search), *paging,
                   viewer, request.query.empty()};
}

/// One of the two is null.
struct ListedRoom {
  const RegisteredRoom* own = nullptr;
  const DirectoryRoom* remote = nullptr;
};

/// One page of the list, from one reading of the directory.
class RoomPage {
 public:
  /// `directory` is null for a server on its own.
  RoomPage(RoomQuery query, const RoomRegistry& rooms, const Directory* directory,
           std::shared_ptr<const DirectoryRows> others)
      : query_(std::move(query)),
        own_(rooms.get()),
        others_(std::move(others)),
        self_(directory != nullptr ? directory->self() : DirectoryServer()) {
    // The first room of a name is the one that the name leads to.
    std::vector<ListedRoom> last;
    for (const RegisteredRoom& room : own_->rooms) {
      const std::shared_ptr<const RoomStatus> status = room.status->get();
      const std::string& track = status->definition->tracks[status->view.track].name;
      if (query_.finds(room.settings().name, track, self_, room.is_shown_to(query_.viewer))) {
        const bool gives_way = directory != nullptr && !directory->is_in_service(room);
        (gives_way ? last : rooms_).push_back({.own = &room});
      }
    }
    add_remote_rooms(true);
    rooms_.insert(rooms_.end(), last.begin(), last.end());
    add_remote_rooms(false);

    total_ = rooms_.size();
    rooms_.erase(rooms_.begin(), rooms_.begin() + std::min<std::ptrdiff_t>(query_.paging.offset,
                                                                           std::ssize(rooms_)));
    rooms_.resize(std::min<std::size_t>(rooms_.size(), query_.paging.limit));
  }

  /// The qualified names of the rooms whose summaries `response` needs.
  std::vector<std::string> wanted_summaries() const {
    std::vector<std::string> names;
    for (const ListedRoom& room : rooms_) {
      if (room.remote != nullptr && shows(*room.remote)) {
        names.push_back(RoomName{room.remote->name, room.remote->server}.text());
      }
    }
    return names;
  }

  HttpResponse response(const std::vector<RoomSummary>& summaries) const {
    Json rooms = Json::array();
    auto summary = summaries.begin();
    for (const auto& [own, remote] : rooms_) {
      if (own != nullptr) {
        const Json json = room_json(*own, query_.viewer);
        rooms.push_back(self_.id.empty() ? json : with_host(json, self_));
      } else if (!shows(*remote)) {
        rooms.push_back(locked_room_json(remote->name));
      } else if (const RoomSummary& found = *summary++; found.json) {
        const bool may_see = !found.locked || is_member(*remote);
        rooms.push_back(may_see ? with_host(*found.json, others_->servers.at(remote->server))
                                : locked_room_json(remote->name));
      }
    }
    Json page{{"rooms", std::move(rooms)}};
    if (!query_.is_plain || total_ > rooms_.size()) {
      page["total"] = total_;
    }
    return json_response(page);
  }

 private:
  bool is_member(const DirectoryRoom& room) const {
    return query_.viewer.may_read(LockedRoom{others_->servers.at(room.server).key, room.name});
  }
  bool shows(const DirectoryRoom& room) const { return !room.locked || is_member(room); }

  void add_remote_rooms(bool in_service) {
    const auto add = [&](const DirectoryRoom& room) {
      if (room.in_service == in_service &&
          query_.finds(room.name, room.track, others_->servers.at(room.server), shows(room))) {
        rooms_.push_back({.remote = &room});
      }
    };
    if (query_.name.room.empty()) {
      std::ranges::for_each(others_->rooms, add);
      return;
    }
    for (const DirectoryRoom* room : rank_rooms(*others_, query_.name.room, self_.key)) {
      add(*room);
    }
  }

  RoomQuery query_;
  std::shared_ptr<const RoomList> own_;
  std::shared_ptr<const DirectoryRows> others_;
  DirectoryServer self_;
  std::vector<ListedRoom> rooms_;
  std::size_t total_ = 0;
};

void list_fleet_rooms(FleetView& fleet, const RoomQuery& query, const Reply& reply) {
  const auto list = [&fleet, query, reply](const DirectoryReading& others) {
    if (query.name.room.empty() && !others.is_stale) {
      fleet.summaries.keep_only(others.rows);
    }
    const auto page = std::make_shared<const RoomPage>(query, fleet.directory.own_rooms(),
                                                       &fleet.directory, others.rows);
    const auto answer = [page, reply](const std::vector<RoomSummary>& summaries) {
      reply(page->response(summaries));
    };
    fleet.summaries.read(page->wanted_summaries(), fleet.on_http_thread(answer));
  };
  if (query.name.room.empty()) {
    read_all_rooms(fleet.directory, fleet.on_http_thread(list));
  } else {
    read_namesakes(fleet.directory, query.name.room, fleet.on_http_thread(list));
  }
}

}  // namespace

void add_room_list_route(Router& router, const RoomRegistry& rooms, MemberAuthenticator& members,
                         FleetView* fleet) {
  const auto list = [&rooms, fleet](const HttpRequest& request, const Viewer& viewer,
                                    const Reply& reply) {
    const Result<RoomQuery> query = read_room_query(request, viewer);
    if (!query) {
      reply(error_response(400, query.error().message));
    } else if (fleet != nullptr) {
      list_fleet_rooms(*fleet, *query, reply);
    } else {
      reply(RoomPage(*query, rooms, nullptr, DirectoryReading().rows).response({}));
    }
  };
  router.add("GET", "/api/v1/rooms", members.guard(list));
}

}  // namespace chicane
