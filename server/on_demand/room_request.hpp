// What a visitor asks for, checked against the offer. Its text only ever picks from the offer's
// lists, and no error repeats the password.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/on_demand/room_offer.hpp"

namespace chicane {

struct RoomRequest {
  /// How the room's name begins: lower-case letters, digits, - and _.
  std::string stem = "room";
  std::string password;
  Venue venue;
  std::string mode;
  std::optional<int> laps;
  std::optional<int> bots;
};

/// From the body of `POST /api/v1/rooms`. An error is the text of a 400.
Result<RoomRequest> read_room_request(const Json& body, const RoomOffer& offer);

/// A body that asks another server for the very same.
Json room_request_json(const RoomRequest& request);

/// The stem, and 60 random bits. So no name comes twice, and nobody can choose an old one.
std::string fresh_room_name(const RoomRequest& request);

/// Fails if the choices cannot work together. The house drivers have no keys yet.
Result<RoomSettings> requested_room(const RoomRequest& request, const RoomOffer& offer,
                                    std::string name);

}  // namespace chicane
