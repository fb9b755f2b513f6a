#include "server/on_demand/fleet_placement.hpp"

#include <spdlog/spdlog.h>

#include "server/fleet/room_finder.hpp"
#include "server/on_demand/agones_allocator.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"

namespace chicane {
namespace {

constexpr int most_hosts_tried = 3;
constexpr std::chrono::milliseconds listing_poll_interval{100};
/// For the row of a server that has only just started, or of a room that has just been made.
constexpr std::chrono::seconds late_row_limit{6};
constexpr std::size_t max_logged_answer_bytes = 300;

/// A name that is new has no answer in the cache, so this asks the database.
bool is_directory_up(Directory& directory, const std::string& new_name, const Deadline& deadline) {
  const auto query = [new_name](Transaction& sql, const LiveServers& live) {
    return read_rooms_named(sql, live, new_name);
  };
  const auto reading = deadline.await<DirectoryReading>(
      [&](const auto& then) { directory.read("room " + new_name, query, then); });
  return reading && !reading->is_stale;
}

}  // namespace

std::set<std::string> rooms_elsewhere(Directory& directory, const Deadline& deadline) {
  const auto read = [&](const auto& then) { read_all_rooms(directory, then); };
  const auto found = deadline.await<DirectoryReading>(read).value_or(DirectoryReading());
  std::set<std::string> names;
  for (const DirectoryRoom& room : found.rows->rooms) {
    names.insert(room.name);
  }
  return names;
}

std::vector<DirectoryServer> FleetPlacement::fleet_servers(const Deadline& deadline) const {
  using Servers = std::vector<DirectoryServer>;
  Servers servers = deadline.await<Servers>([this](const auto& then) { directory_->servers(then); })
                        .value_or(Servers());
  const std::string key = directory_->self().key;
  std::erase_if(servers, [&](const DirectoryServer& server) { return server.key != key; });
  return servers;
}

Result<DirectoryServer> FleetPlacement::emptiest_server() const {
  std::vector<DirectoryServer> servers = fleet_servers(deadline_);
  std::erase_if(servers, [this](const DirectoryServer& server) {
    return server.spare_rooms == 0 || asked_.contains(server.id);
  });
  if (servers.empty()) {
    return fail("no server that answers has a place for another room");
  }
  return std::ranges::max(servers, {}, &DirectoryServer::spare_rooms);
}

// The row of a server that has died stays for a while, and its successor may have its port. So a
// row that has not been asked yet comes first.
Result<DirectoryServer> FleetPlacement::allocated_server() {
  const Result<std::optional<AllocatedServer>> answer = allocate_server(*agones_, deadline_);
  if (!answer) {
    spdlog::error("agones: no allocation: {}", printable(answer.error().message));
    return fail("the fleet's allocator does not work; the server's log says why");
  }
  const std::optional<AllocatedServer>& allocated = *answer;
  if (!allocated) {
    return fail("every server of the fleet is full");
  }
  const Deadline patience = deadline_.within(late_row_limit);
  do {
    std::vector<DirectoryServer> servers = fleet_servers(patience);
    std::erase_if(servers, [&](const DirectoryServer& server) {
      return std::ranges::count(allocated->addresses, server.public_address) == 0;
    });
    if (!servers.empty()) {
      return std::ranges::min(servers, {}, [this](auto& one) { return asked_.contains(one.id); });
    }
  } while (patience.pause(listing_poll_interval));
  spdlog::error("agones: {} was allocated, but the directory has no server of this key at {}",
                printable(allocated->name),
                printable(fmt::to_string(fmt::join(allocated->addresses, " or "))));
  return fail("the server that was to host the room cannot be found");
}

Status FleetPlacement::order_room(const DirectoryServer& host, const HttpRequest& order) const {
  const std::optional<HttpResponse> answer =
      deadline_.await<HttpResponse>([&](const auto& then) { directory_->ask(host, order, then); });
  if (answer && answer->status == 201) {
    return {};
  }
  const std::string text =
      answer && answer->body ? std::string(answer->body->begin(), answer->body->end()) : "";
  spdlog::warn("server {} made no room: {}", printable(host.id),
               answer ? printable(clipped(text, max_logged_answer_bytes)) : "it did not answer");
  return fail("the server that was to host the room could not make it");
}

Status FleetPlacement::await_listing(const std::string& name) const {
  const auto read = [&](const auto& then) { read_namesakes(*directory_, name, then); };
  const Deadline patience = deadline_.within(late_row_limit);
  while (patience.await<DirectoryReading>(read).value_or(DirectoryReading()).rows->rooms.empty()) {
    if (!patience.pause(listing_poll_interval)) {
      return fail("the fleet's database is away, so nobody could find the room");
    }
  }
  return {};
}

Result<std::string> FleetPlacement::place(const std::string& name, const RoomRequest& request,
                                          const Address& visitor) {
  ++tries_;
  if (!is_directory_up(*directory_, name, deadline_)) {
    has_choice_ = false;
    return fail("the fleet's database is away, so nobody could find a new room");
  }
  const Result<DirectoryServer> host = agones_ != nullptr ? allocated_server() : emptiest_server();
  has_choice_ = static_cast<bool>(host);
  CHICANE_TRY(host);
  asked_.insert(host->id);
  const std::string body = Json{{"room", name}, {"request", room_request_json(request)}}.dump();
  CHICANE_TRY(order_room(*host, {.method = "POST",
                                 .path = std::string(hosting_path),
                                 .body = Bytes(body.begin(), body.end()),
                                 .address = visitor}));
  has_choice_ = false;
  CHICANE_TRY(await_listing(name));
  return host->public_address;
}

bool FleetPlacement::may_try_again() const {
  return has_choice_ && tries_ < most_hosts_tried && !deadline_.has_passed();
}

}  // namespace chicane
