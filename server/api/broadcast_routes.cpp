// Only an answer to a request without a token may be cached. A stranger was given that answer, so
// no cache can come to hold what is private.

#include <nlohmann/json.hpp>

#include "server/api/routes.hpp"
#include "server/broadcast/broadcasts.hpp"
#include "shared/cli/output.hpp"

namespace chicane {
namespace {

constexpr int broadcast_index_version = 1;

/// A cache asks for all its followers, and for all rooms, from one address.
constexpr RouteOptions broadcast_options{.rate = {.per_minute = 12'000, .burst = 2000}};

struct BroadcastRequest {
  std::string room;
  /// In a fleet it names the server too, so that any other can find the pieces.
  std::string room_in_paths;
  Viewer viewer;
  bool has_token = false;

  BroadcastRequest(const HttpRequest& request, Viewer asker)
      : room(request.parameters.at("name")),
        room_in_paths(request.parameters.contains("qualified_name")
                          ? request.parameters.at("qualified_name")
                          : room),
        viewer(std::move(asker)),
        has_token(!request.bearer_token.empty()) {}

  /// A room that has just been removed still has the end of its last session.
  bool may_see_room(const RoomList& list) const {
    const RegisteredRoom* hosted = list.find(room);
    return hosted != nullptr ? hosted->is_shown_to(viewer) : list.shows_ledger(room, viewer);
  }
  /// A session stays private, though its room may have lost its password since.
  bool may_see(const LiveSession& session) const {
    return !session.is_private() || viewer.may_read(room);
  }
  const SessionBroadcast* if_visible(const SessionBroadcast* broadcast) const {
    return broadcast != nullptr && may_see(broadcast->session()) ? broadcast : nullptr;
  }

  std::string path_of(const SessionBroadcast& broadcast, const Piece& piece) const {
    return fmt::format("/api/v1/rooms/{}/live/{}/{}", room_in_paths, broadcast.session().id,
                       piece.name);
  }
};

HttpResponse no_such_broadcast() {
  return error_response(404, "there is no room of this name, or it is locked");
}

HttpResponse no_such_piece() {
  return error_response(404,
                        "there is no such piece. It may be too old; those of a locked room need "
                        "its password");
}

HttpResponse broadcasts_are_busy() {
  return error_response(503, "the broadcast waits for the disk; try again in a moment");
}

std::string_view broadcast_state(const RegisteredRoom* room, const SessionBroadcast* latest) {
  const auto status = room != nullptr ? room->status->get() : nullptr;
  if (latest == nullptr) {
    const bool is_trial = status && room->settings().mode == Mode::time_trial;
    return is_trial ? "off" : "waiting";
  }
  if (latest->is_whole()) {
    return "ended";
  }
  const bool is_paused =
      status && status->view.paused && status->view.session_id == latest->session().id;
  return is_paused ? "paused" : "running";
}

Json broadcast_chunks_json(const BroadcastRequest& asked, const SessionBroadcast& broadcast) {
  const std::vector<Piece> pieces = broadcast.latest_chunks();
  Json paths = Json::array();
  for (const Piece& piece : pieces) {
    paths.push_back(asked.path_of(broadcast, piece));
  }
  return {{"session_id", broadcast.session().id},
          {"tick", broadcast.session().tick.load()},
          {"first_tick", pieces.empty() ? 0 : pieces.front().first_tick},
          {"chunks", std::move(paths)}};
}

Json broadcast_index_json(const BroadcastRequest& asked, const RegisteredRoom* room,
                          const SessionBroadcast* latest, const SessionBroadcast* previous) {
  Json index{{"version", broadcast_index_version},
             {"state", broadcast_state(room, latest)},
             {"session_id", nullptr},
             {"tick", 0},
             {"head", nullptr},
             {"keyframe", nullptr},
             {"first_tick", 0},
             {"chunks", Json::array()},
             {"previous", previous != nullptr ? broadcast_chunks_json(asked, *previous) : Json()}};
  if (latest == nullptr) {
    return index;
  }
  index.update(broadcast_chunks_json(asked, *latest));
  if (const Piece* head = latest->head()) {
    index["head"] = asked.path_of(*latest, *head);
  }
  if (const Piece* keyframe = latest->keyframe()) {
    index["keyframe"] = {{"tick", keyframe->first_tick},
                         {"path", asked.path_of(*latest, *keyframe)}};
  }
  return index;
}

/// The lock is looked at last of all, so nothing that happened after it is given out.
HttpResponse broadcast_index_response(const BroadcastRequest& asked, const RoomList& list,
                                      const SessionBroadcast* latest,
                                      const SessionBroadcast* previous) {
  const RegisteredRoom* room = list.find(asked.room);
  const SessionBroadcast* visible = asked.if_visible(latest);
  if (!asked.may_see_room(list) || (room == nullptr && visible == nullptr)) {
    return no_such_broadcast();
  }
  HttpResponse response =
      json_response(broadcast_index_json(asked, room, visible, asked.if_visible(previous)));
  if (!asked.has_token) {
    response.headers.emplace_back("Cache-Control", "max-age=1");
  }
  return response;
}

HttpResponse piece_response(const BroadcastRequest& asked, const RoomList& list,
                            const LiveSession* session, const Piece* piece) {
  if (piece == nullptr || !asked.may_see_room(list) || !asked.may_see(*session)) {
    return no_such_piece();
  }
  const HttpResponse response{.type = "application/octet-stream", .body = piece->bytes};
  return asked.has_token ? response : as_immutable(response);
}

}  // namespace

void add_broadcast_routes(Router& router, Broadcasts& broadcasts, const RoomRegistry& rooms,
                          MemberAuthenticator& members) {
  const auto index = [&](const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
    const BroadcastRequest asked(request, viewer);
    const auto answer = [&rooms, asked, reply](const SessionBroadcast* latest,
                                               const SessionBroadcast* previous) {
      reply(broadcast_index_response(asked, *rooms.get(), latest, previous));
    };
    // A stranger must not be able to make the server flush a locked room's replay.
    if (!asked.may_see_room(*rooms.get())) {
      reply(no_such_broadcast());
    } else if (!broadcasts.find_latest(asked.room, answer)) {
      reply(broadcasts_are_busy());
    }
  };
  const auto piece = [&](const HttpRequest& request, const Viewer& viewer, const Reply& reply) {
    const BroadcastRequest asked(request, viewer);
    const auto answer = [&rooms, asked, reply](const LiveSession* session, const Piece* found) {
      reply(piece_response(asked, *rooms.get(), session, found));
    };
    if (!asked.may_see_room(*rooms.get())) {
      reply(no_such_piece());
    } else if (!broadcasts.find_piece(asked.room, request.parameters.at("session"),
                                      request.parameters.at("piece"), answer)) {
      reply(broadcasts_are_busy());
    }
  };
  router.add("GET", "/api/v1/rooms/{name}/live", members.guard(index), broadcast_options);
  router.add("GET", "/api/v1/rooms/{name}/live/{session}/{piece}", members.guard(piece),
             broadcast_options);
}

}  // namespace chicane
