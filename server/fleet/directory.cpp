#include "server/fleet/directory.hpp"

#include <future>

#include <spdlog/spdlog.h>

#include "server/fleet/server_id.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/member_token.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

constexpr std::chrono::milliseconds directory_watch_interval{100};
/// Between writes while the database is away.
constexpr std::chrono::milliseconds directory_retry_interval{1000};

std::vector<std::string> content_ids(const RegisteredRoom& room, const RoomStatus& status) {
  std::vector<std::string> ids;
  for (const auto& definition : {room.definition, status.definition}) {
    std::ranges::transform(definition->tracks, std::back_inserter(ids), &ContentFile::id);
    std::ranges::transform(definition->cars, std::back_inserter(ids), &ContentFile::id);
  }
  return ids;
}

}  // namespace

HttpHandler only_from_fleet(HttpHandler handler) {
  return [handler = std::move(handler)](HttpRequest request, Reply reply) {
    if (request.is_from_fleet) {
      handler(std::move(request), std::move(reply));
    } else {
      reply(error_response(403, "only a server that shares the database may ask this"));
    }
  };
}

Directory::Directory(DirectorySettings settings, const RoomRegistry& rooms)
    : settings_(std::move(settings)),
      rooms_(&rooms),
      id_(load_server_id(settings_.data)),
      token_(format_hex(random_secret())),
      store_(settings_.database.settings),
      writer_(settings_.database.server_id) {}

// NOLINTNEXTLINE(bugprone-exception-escape): a thread that cannot be stopped is fatal.
Directory::~Directory() {
  stop();
}

void Directory::start() {
  timekeeper_ = std::jthread(std::bind_front(&Directory::keep_time, this));
}

void Directory::stop() {
  if (is_stopped_.exchange(true)) {
    return;
  }
  const bool has_started = timekeeper_.joinable();
  timekeeper_ = {};
  std::promise<void> left;
  worker_.post(farewells_, 1, [&] {
    if (has_started && !is_away_) {
      writer_.remove(store_, id());
    }
    left.set_value();
  });
  left.get_future().wait();
  relay_.stop();
}

DirectoryServer Directory::self() const {
  const bool draining = draining_;
  return {.id = id(),
          .name = printable(settings_.name),
          .key = settings_.database.server_key,
          .token = token_,
          .public_address = settings_.public_address,
          .fleet_address = settings_.fleet_address,
          .draining = draining,
          .spare_rooms = draining ? 0 : static_cast<std::int64_t>(spare_rooms_())};
}

bool Directory::is_in_service(const RegisteredRoom& room) const {
  const std::shared_ptr<const RoomStatus> status = room.status->get();
  return !draining_ && !status->view.draining && status->view.season_hold != SeasonHold::elsewhere;
}

void Directory::ask(const DirectoryServer& server, HttpRequest request, Reply reply) {
  if (!shares_key_with(server) && !parse_member_token(request.bearer_token)) {
    request.bearer_token.clear();
  }
  relay_.pass_request({server.fleet_address, server.token}, request, std::move(reply));
}

void Directory::keep_time(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any never_told;
  std::unique_lock lock(mutex);
  std::string written;
  Instant written_at{};
  while (!stop.stop_requested()) {
    const Instant now = Network::now();
    const auto interval =
        is_away_ ? std::min(directory_retry_interval, settings_.heartbeat) : settings_.heartbeat;
    std::string current = outline();
    if ((current != written || now >= written_at + interval) &&
        worker_.post(heartbeats_, 1, [this] { write(); })) {
      written = std::move(current);
      written_at = now;
    }
    cache_.update(now);
    never_told.wait_for(lock, stop, directory_watch_interval, [] { return false; });
  }
}

std::string Directory::outline() const {
  const DirectoryServer server = self();
  std::string text = fmt::format("{} {} {}", server.id, server.draining, server.spare_rooms);
  const std::shared_ptr<const RoomList> list = rooms_->get();
  for (const RegisteredRoom& room : list->rooms) {
    const std::shared_ptr<const RoomStatus> status = room.status->get();
    text += fmt::format(" {} {} {} {}", room.settings().name, fmt::ptr(room.definition.get()),
                        fmt::ptr(status->definition.get()), is_in_service(room));
  }
  return text;
}

std::vector<DirectoryRoom> Directory::rows_of_rooms() const {
  std::vector<DirectoryRoom> rows;
  const std::shared_ptr<const RoomList> list = rooms_->get();
  for (const RegisteredRoom& room : list->rooms) {
    const std::shared_ptr<const RoomStatus> status = room.status->get();
    const RoomView& view = status->view;
    rows.push_back({.server = id(),
                    .name = room.settings().name,
                    .place = room.settings().on_demand ? std::int64_t{max_rooms} : std::ssize(rows),
                    .track = printable(status->definition->tracks[view.track].name),
                    .locked = !room.is_shown_to({}),
                    .in_service = is_in_service(room),
                    .is_full = view.drivers >= capacity_of(status->definition->settings),
                    .drivers = static_cast<std::int64_t>(view.drivers),
                    .summary = settings_.summarise(room),
                    .content = content_ids(room, *status)});
  }
  return rows;
}

void Directory::write() {
  if (is_stopped_) {
    return;
  }
  const Result<DirectoryClaim> claim = writer_.write(store_, self(), rows_of_rooms());
  note_outcome(claim ? Status() : claim.error());
  if (claim && *claim == DirectoryClaim::contested) {
    const std::string fresh = renew_server_id(settings_.data);
    spdlog::warn("directory: another server has the id {}, so this one takes {}", id(), fresh);
    id_.set(fresh);
  }
}

void Directory::publish(const std::function<void()>& done) {
  const auto job = [this, done] {
    write();
    done();
  };
  if (is_away_ || !worker_.post(publications_, 1, job)) {
    done();
  }
}

void Directory::note_outcome(const Status& outcome) {
  const bool is_away = !outcome;
  if (is_away_.exchange(is_away) == is_away) {
    return;
  }
  cache_.set_away(is_away);
  if (is_away) {
    spdlog::error("directory: {}", printable(outcome.error().message));
    away_since_ = Network::now();
  } else {
    spdlog::info("directory: the database answers again");
    back_since_ = Network::now();
  }
}

// The others could not write either while the database was away, so they get time to catch up.
LiveServers Directory::live_servers() const {
  const Instant now = Network::now();
  const bool is_settling = back_since_ != Instant{} && now < back_since_ + settings_.heartbeat;
  const Instant grace = is_settling ? now - away_since_ : Instant{};
  return {id(), settings_.lifetime + std::chrono::ceil<std::chrono::milliseconds>(grace)};
}

void Directory::read(const std::string& topic, Query query, DirectoryCache::Reader reader) {
  if (is_stopped_ || !cache_.ask(topic, Network::now(), std::move(reader))) {
    return;
  }
  // It is the heartbeat that finds the database again, so reads do not queue up behind a dead one.
  const auto job = [this, topic, query = std::move(query)] {
    const Instant begun = Network::now();
    std::optional<DirectoryRows> found;
    if (!is_away_ && !is_stopped_) {
      Result<DirectoryRows> rows = store_.transact(SqlAccess::read, query, live_servers());
      note_outcome(rows ? Status() : rows.error());
      found = rows ? std::optional(*std::move(rows)) : std::nullopt;
    }
    cache_.finish(topic, begun, std::move(found));
  };
  if (!worker_.post(reads_, 1, job)) {
    cache_.finish(topic, {}, std::nullopt);
  }
}

void Directory::servers(std::function<void(std::vector<DirectoryServer>)> then) {
  read("servers", read_directory_servers, [then = std::move(then)](const DirectoryReading& found) {
    std::vector<DirectoryServer> servers;
    for (const auto& [id, server] : found.rows->servers) {
      servers.push_back(server);
    }
    then(std::move(servers));
  });
}

}  // namespace chicane
