#include "server/agones/game_server.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// A field that is empty may be null, or be left out.
template <class T>
T sdk_field(const nlohmann::json& object, std::string_view name) {
  const auto found = object.find(name);
  return found == object.end() || found->is_null() ? T() : found->get<T>();
}

nlohmann::json sdk_part(const nlohmann::json& object, std::string_view name) {
  return sdk_field<nlohmann::json>(object, name);
}

/// Protobuf's JSON writes an int64 as a string, and allows a number.
std::int64_t sdk_int64(const nlohmann::json& object, std::string_view name) {
  const nlohmann::json value = sdk_part(object, name);
  return value.is_string() ? nlohmann::json::parse(value.get<std::string>()).get<std::int64_t>()
                           : sdk_field<std::int64_t>(object, name);
}

GameServerState game_server_state_named(std::string_view name) {
  if (name == "Ready" || name == "RequestReady") {
    return GameServerState::ready;
  }
  if (name == "Reserved") {
    return GameServerState::reserved;
  }
  if (name == "Allocated") {
    return GameServerState::allocated;
  }
  const bool has_ended = name == "Shutdown" || name == "Unhealthy" || name == "Error";
  return has_ended ? GameServerState::ended : GameServerState::starting;
}

AgonesCounter agones_counter_of(const nlohmann::json& counter) {
  return {sdk_int64(counter, "count"), sdk_int64(counter, "capacity")};
}

GameServer game_server_of(const nlohmann::json& object) {
  const nlohmann::json meta = sdk_part(object, "object_meta");
  const nlohmann::json health = sdk_part(sdk_part(object, "spec"), "health");
  const nlohmann::json& status = object.at("status");
  GameServer server{
      .name = sdk_field<std::string>(meta, "name"),
      .state = game_server_state_named(sdk_field<std::string>(status, "state")),
      .address = sdk_field<std::string>(status, "address"),
      .last_allocated =
          sdk_field<std::string>(sdk_part(meta, "annotations"), "agones.dev/last-allocated"),
      .has_drain_label = sdk_part(meta, "labels").contains(drain_label),
      .health_period = std::chrono::seconds(sdk_field<int>(health, "period_seconds"))};
  for (const nlohmann::json& address : sdk_part(status, "addresses")) {
    if (server.pod_address.empty() && sdk_field<std::string>(address, "type") == "PodIP") {
      server.pod_address = sdk_field<std::string>(address, "address");
    }
  }
  for (const nlohmann::json& port : sdk_part(status, "ports")) {
    server.ports.push_back({sdk_field<std::string>(port, "name"), sdk_field<int>(port, "port")});
  }
  if (const nlohmann::json counters = sdk_part(status, "counters");
      counters.contains(rooms_counter_name)) {
    server.rooms = agones_counter_of(counters.at(rooms_counter_name));
  }
  return server;
}

template <class Read>
auto read_sdk_answer(std::string_view text, Read read) -> Result<decltype(read(nlohmann::json()))> {
  try {
    return read(nlohmann::json::parse(text));
  } catch (const nlohmann::json::exception& error) {
    return fail("the answer is not one of Agones: {}", printable(error.what()));
  }
}

}  // namespace

Result<GameServer> parse_game_server(std::string_view json) {
  return read_sdk_answer(json, game_server_of);
}

Result<GameServer> parse_watch_event(std::string_view json) {
  return read_sdk_answer(
      json, [](const nlohmann::json& event) { return game_server_of(event.at("result")); });
}

Result<AgonesCounter> parse_agones_counter(std::string_view json) {
  return read_sdk_answer(json, agones_counter_of);
}

}  // namespace chicane
