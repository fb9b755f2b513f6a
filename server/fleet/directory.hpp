// The servers that share a database, and their rooms. Each server writes its own rows, and reads
// the others' when somebody asks. docs/routing.md describes it.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <thread>

#include "server/base/worker.hpp"
#include "server/database/shared_database.hpp"
#include "server/fleet/directory_cache.hpp"
#include "server/fleet/directory_writer.hpp"
#include "server/fleet/relay.hpp"
#include "server/registry/room_registry.hpp"

namespace chicane {

struct DirectorySettings {
  SharedDatabase database;
  std::filesystem::path data;
  std::string name;
  std::string public_address;
  std::string fleet_address;
  /// A room's line in the list, as JSON, for one who may see all of it.
  std::function<std::string(const RegisteredRoom&)> summarise;

  std::chrono::milliseconds heartbeat{5000};
  /// A server that has been silent for this long counts as dead.
  std::chrono::milliseconds lifetime{20'000};
};

/// Guards a route that only other servers may call. To anybody else it is a 403.
HttpHandler only_from_fleet(HttpHandler handler);

/// No call waits, and after `start` each is for any thread. A callback runs once, at once or on a
/// thread of the directory's, and must not block.
class Directory {
 public:
  using Query = std::function<DirectoryRows(Transaction&, const LiveServers&)>;

  /// The registry outlives it.
  Directory(DirectorySettings settings, const RoomRegistry& rooms);
  /// It calls `stop`.
  ~Directory();
  Directory(const Directory&) = delete;
  Directory& operator=(const Directory&) = delete;

  /// Before `start`. `count` is asked often, from the directory's threads.
  void set_spare_rooms(std::function<std::size_t()> count) { spare_rooms_ = std::move(count); }
  /// Once the rooms are open, and the server is about to answer.
  void start();
  /// Takes this server's rows out. No callback runs afterwards.
  void stop();

  void set_draining(bool draining) { draining_ = draining; }
  /// A change to the list of rooms is written within 0.1 s anyway. This is for one who must know:
  /// `done` is called when the other servers can find the rooms, or the write has failed.
  void publish(const std::function<void()>& done);

  /// This server's row, as it would be written now.
  DirectoryServer self() const;
  std::string id() const { return *id_.get(); }
  /// Servers of one key have one operator. Any other is a neighbour on the database.
  bool shares_key_with(const DirectoryServer& server) const {
    return server.key == settings_.database.server_key;
  }
  const RoomRegistry& own_rooms() const { return *rooms_; }
  /// Of its own rooms: it neither drains nor stands by for a championship that runs elsewhere.
  bool is_in_service(const RegisteredRoom& room) const;

  /// The other servers that are alive. While the database is away, those that were.
  void servers(std::function<void(std::vector<DirectoryServer>)> then);

  /// Sends a request to another server: its `method`, `path`, `query`, `body` and `bearer_token`.
  /// There it has `is_from_fleet`, and the `address` that is given here. If no answer comes, the
  /// reply is a 502, 503 or 504 that says why. A server of another key gets no token but a
  /// member's, which holds no secret.
  void ask(const DirectoryServer& server, HttpRequest request, Reply reply);
  void pass_stream(const DirectoryServer& server, Upgrade upgrade) {
    relay_.pass_stream({server.fleet_address, server.token}, std::move(upgrade));
  }
  void refuse_stream(Upgrade upgrade, HttpResponse refusal) {
    relay_.refuse_stream(std::move(upgrade), std::move(refusal));
  }

  /// Runs the query, unless it has a fresh reading of that topic.
  void read(const std::string& topic, Query query, DirectoryCache::Reader reader);
  /// The latest reading, of any topic, that passes the test. It is for when the database is away.
  DirectoryReading recall(const std::function<bool(const DirectoryRows&)>& test) const {
    return cache_.recall(test);
  }

 private:
  void keep_time(const std::stop_token& stop);
  /// What the others should hear of at once, as text to compare.
  std::string outline() const;
  std::vector<DirectoryRoom> rows_of_rooms() const;
  void write();
  void note_outcome(const Status& outcome);
  LiveServers live_servers() const;

  DirectorySettings settings_;
  const RoomRegistry* rooms_;
  Published<std::string> id_;
  std::string token_;
  std::function<std::size_t()> spare_rooms_ = [] { return 0; };
  std::atomic<bool> draining_ = false;
  std::atomic<bool> is_stopped_ = false;
  std::atomic<bool> is_away_ = false;
  DirectoryCache cache_;
  Relay relay_;

  // These belong to the worker.
  Store store_;
  DirectoryWriter writer_;
  Instant away_since_{};
  Instant back_since_{};

  Worker::Allowance heartbeats_{1};
  Worker::Allowance publications_{256};
  Worker::Allowance reads_{256};
  Worker::Allowance farewells_{1};
  Worker worker_;
  std::jthread timekeeper_;
};

}  // namespace chicane
