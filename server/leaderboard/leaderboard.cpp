#include "server/leaderboard/leaderboard.hpp"

#include "server/api/leaderboard_routes.hpp"
#include "server/database/changes.hpp"
#include "server/database/names.hpp"
#include "server/leaderboard/backlog.hpp"
#include "server/leaderboard/database_worker.hpp"
#include "server/leaderboard/live_laps.hpp"
#include "server/leaderboard/uploads.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_waiting_reads = 1024;
/// Each holds its whole file.
constexpr std::size_t max_waiting_uploads = 64;
/// What the backlog may add to starting, and to stopping.
constexpr std::chrono::milliseconds backlog_round{500};

StoreSettings store_settings(const LeaderboardSettings& settings) {
  StoreSettings store{.sqlite_file = settings.data_folder / "leaderboard.db",
                      .postgres_url = settings.database_url,
                      .timeout = settings.database_timeout,
                      .server = {format_hex(settings.server_key), printable(settings.server_name)},
                      .locks = settings.locks};
  for (const RoomBoards& room : settings.rooms) {
    for (Board& board : boards_of(room)) {
      store.boards.push_back({std::move(board), room.lock});
    }
  }
  return store;
}

/// A failure is the database's, which others report.
void clear_backlog(const std::stop_token& stop, const StoreSettings& settings) {
  Store store(settings);
  while (!stop.stop_requested()) {
    const Result<bool> cleared = examine_backlog(store, backlog_round);
    if (cleared && *cleared) {
      return;
    }
    if (!cleared) {
      std::this_thread::sleep_for(backlog_round);
    }
  }
}

PublicKey key_from(const std::string& digits) {
  const Result<PublicKey> key = parse_public_key(digits);
  return key ? *key : PublicKey{};
}

RemovedLaps removed_by(Transaction& sql, Removal (*remove)(Transaction&, const std::string&),
                       const std::string& subject) {
  const Removal removal = remove(sql, subject);
  return {removal.laps, key_from(removal.driver)};
}

std::optional<PublicKey> owner_key(Transaction& sql, const std::string& name) {
  const std::optional<std::string> owner = owner_of_name(sql, name);
  return owner ? std::optional(key_from(*owner)) : std::nullopt;
}

}  // namespace

struct Leaderboard::Parts {
  Parts(const LeaderboardSettings& settings, const StoreSettings& store, Store first,
        const StorageBudget& budget, Metrics& metrics)
      : hosted{store.server.key, store.boards, store.locks},
        limits(settings.uploads),
        health(metrics.database_up),
        live(settings.data_folder / "spool", std::move(first), hosted, metrics, health),
        uploads(hosted, limits, store.postgres_url.empty() ? &budget : nullptr, metrics),
        read_desk(store, max_waiting_reads, health),
        upload_desk(store, max_waiting_uploads, health) {}

  /// An admin's order about a name, a key or an id. It comes after the laps in the spool.
  template <class T, class... Work>
  void carry_out(const std::string& subject, const OnAnswer<T>& on_done, Work... work) {
    if (const Status name = check_name(subject); !name) {
      on_done(name.error());
    } else if (!live.after_spool([=](Store& store) {
                 on_done(store.transact(SqlAccess::write, work..., subject));
               })) {
      on_done(fail("the leaderboard is busy; try again in a moment"));
    }
  }

  HostedBoards hosted;
  UploadLimits limits;
  DatabaseHealth health;
  LiveLaps live;
  Uploads uploads;
  DatabaseWorker read_desk;
  DatabaseWorker upload_desk;
  std::jthread backlog;
};

Leaderboard::Leaderboard(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Leaderboard::~Leaderboard() = default;

Result<std::unique_ptr<Leaderboard>> Leaderboard::open(const LeaderboardSettings& settings,
                                                       const StorageBudget& budget,
                                                       Metrics& metrics) {
  std::error_code reported_by_connect;
  std::filesystem::create_directories(settings.data_folder, reported_by_connect);
  const StoreSettings store = store_settings(settings);
  Store first(store);
  const Status connected = first.connect();
  if (first.is_unfit()) {
    return within(store.postgres_url.empty() ? store.sqlite_file.string() : "PostgreSQL",
                  connected.error());
  }
  if (!connected) {
    spdlog::error("leaderboard: {}; laps will wait in the spool",
                  printable(connected.error().message));
  }
  const Result<bool> cleared = examine_backlog(first, backlog_round);
  auto parts = std::make_unique<Parts>(settings, store, std::move(first), budget, metrics);
  if (cleared && !*cleared) {
    spdlog::info("leaderboard: examining the laps of an earlier release in the background");
  }
  if (!cleared || !*cleared) {
    parts->backlog = std::jthread(clear_backlog, store);
  }
  return std::unique_ptr<Leaderboard>(new Leaderboard(std::move(parts)));
}

void Leaderboard::submit(LiveLap lap, OnSafe on_safe) {
  parts_->live.submit(std::move(lap), std::move(on_safe));
}

void Leaderboard::remove_driver(const std::string& driver, const OnAnswer<RemovedLaps>& on_done) {
  parts_->carry_out(driver, on_done, removed_by, &remove_laps_of);
}

void Leaderboard::remove_lap(const std::string& ghost_id, const OnAnswer<RemovedLaps>& on_done) {
  parts_->carry_out(ghost_id, on_done, removed_by, &chicane::remove_lap);
}

void Leaderboard::readmit_lap(const std::string& ghost_id, const OnAnswer<bool>& on_done) {
  parts_->carry_out(ghost_id, on_done, &chicane::readmit_lap);
}

void Leaderboard::find_owner(const std::string& name,
                             const OnAnswer<std::optional<PublicKey>>& on_done) {
  parts_->carry_out(name, on_done, owner_key);
}

void Leaderboard::set_bans(const Bans& bans) {
  parts_->uploads.set_bans(bans);
}

bool Leaderboard::is_database_up() const {
  return parts_->health.is_up();
}

void Leaderboard::add_routes(Router& router, MemberAuthenticator& members) {
  Parts& parts = *parts_;
  const auto read = [&](const std::string& pattern, auto answer) {
    router.add(
        "GET", pattern,
        members.guard(parts.read_desk.handler(std::bind_front(answer, std::cref(parts.hosted)))));
  };
  read("/api/v1/boards", get_boards);
  read("/api/v1/leaderboard", get_leaderboard);
  read("/api/v1/laps/{id}", get_lap);
  read("/api/v1/ghosts/{id}", get_ghost);
  router.add(
      "POST", "/api/v1/ghosts",
      members.guard(parts.upload_desk.handler(std::bind_front(&Uploads::post, &parts.uploads))),
      {.max_body_bytes = parts.limits.max_bytes,
       .rate = {.per_minute = parts.limits.per_minute, .burst = parts.limits.burst}});
}

}  // namespace chicane
