// The directory's tables: which servers are alive, and which rooms they host. The statements here
// are for PostgreSQL, whose clock they read.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/database/transaction.hpp"

namespace chicane {

/// Of the rows and their summaries. A server sees only the servers of its own version.
inline constexpr std::int64_t directory_version = 1;

struct DirectoryServer {
  /// Hex digits that stay with its data folder.
  std::string id;
  std::string name;
  std::string key;  // In hex.
  /// By which the others prove themselves to it. It is new at each start.
  std::string token;
  std::string public_address;  // HOST:PORT of its UDP port.
  std::string fleet_address;   // HOST:PORT of its HTTP port.
  bool draining = false;
  /// How many more it could make on demand.
  std::int64_t spare_rooms = 0;

  bool operator==(const DirectoryServer&) const = default;
};

struct DirectoryRoom {
  std::string server;  // Its id.
  std::string name;
  std::int64_t place = 0;  // Among its server's, from 0. Those made on demand share a last one.
  std::string track;
  bool locked = false;
  /// It neither drains nor stands by.
  bool in_service = true;
  bool is_full = false;
  std::int64_t drivers = 0;  // Who are connected.

  // Only `read_summaries` reads the first of these two, and nothing reads the second.
  std::string summary;               // Its line in the list of rooms, as JSON.
  std::vector<std::string> content;  // The ids of its tracks and cars.

  bool operator==(const DirectoryRoom&) const = default;
};

/// One start of a server.
struct DirectoryRun {
  std::int64_t started_ms = 0;
  std::string id;

  auto operator<=>(const DirectoryRun&) const = default;
};

std::int64_t directory_clock_ms(Transaction& sql);
/// Who wrote this server's row last. It locks the row.
std::optional<DirectoryRun> holder_of_server(Transaction& sql, const std::string& id);
void write_directory_server(Transaction& sql, const DirectoryServer& server,
                            const DirectoryRun& run);
void write_directory_room(Transaction& sql, const DirectoryRoom& room);
void write_directory_content(Transaction& sql, const DirectoryRoom& room);
void remove_directory_room(Transaction& sql, const DirectoryRoom& room);
/// With its rooms, unless another run holds it.
void remove_directory_server(Transaction& sql, const std::string& id, const DirectoryRun& run);
void remove_silent_servers(Transaction& sql, std::chrono::milliseconds silence);

/// The servers that a reader wants: all but itself that have written lately.
struct LiveServers {
  std::string except;
  std::chrono::milliseconds lifetime{};
};

struct DirectoryRows {
  /// By id. It has the server of each room.
  std::map<std::string, DirectoryServer> servers;
  std::vector<DirectoryRoom> rooms;
};

DirectoryRows read_directory_servers(Transaction& sql, const LiveServers& live);
DirectoryRows read_directory_server(Transaction& sql, const LiveServers& live,
                                    const std::string& id);
DirectoryRows read_directory_rooms(Transaction& sql, const LiveServers& live);
/// An empty `name` is for each server's first room.
DirectoryRows read_rooms_named(Transaction& sql, const LiveServers& live, const std::string& name);
/// The room that runs the session with this id, if any does.
DirectoryRows read_room_running(Transaction& sql, const LiveServers& live, const std::string& id);
/// One open room, or else all the locked ones.
DirectoryRows read_rooms_with_content(Transaction& sql, const LiveServers& live,
                                      const std::string& id);
/// `rooms` is a list of `ROOM@SERVER`, with commas between. The result has no servers.
DirectoryRows read_summaries(Transaction& sql, const std::string& rooms);

}  // namespace chicane
