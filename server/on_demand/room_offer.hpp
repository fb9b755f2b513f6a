// What visitors may choose from when they make a room: `[new_rooms]`, with its files loaded.
#pragma once

#include <memory>

#include "server/config/config.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

struct RoomOffer {
  NewRoomsConfig config;
  /// The template, with every track and car. No two of those have one name.
  RoomSettings room;

  /// Of a race whose maker names none. It is 0 if the template's race is timed.
  int race_laps() const;
  /// The operator's limit, or what the smallest grid holds beside the awaited drivers.
  int max_bots() const;
};

/// Null if the config has no such table.
Result<std::shared_ptr<const RoomOffer>> load_offer(const ServerConfig& server);

Json offer_json(const RoomOffer& offer);

}  // namespace chicane
