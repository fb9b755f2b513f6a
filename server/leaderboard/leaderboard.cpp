#include "server/leaderboard/leaderboard.hpp"

#include "server/database/changes.hpp"
#include "server/database/names.hpp"
#include "server/leaderboard/backlog.hpp"
#include "server/leaderboard/database_worker.hpp"
#include "server/leaderboard/file_import.hpp"
#include "server/leaderboard/live_laps.hpp"
#include "server/leaderboard/own_rooms.hpp"
#include "server/leaderboard/uploads.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_waiting_reads = 1024;
/// Each holds its whole file.
constexpr std::size_t max_waiting_uploads = 64;
/// What the backlog may add to starting, and to stopping.
constexpr std::chrono::milliseconds backlog_round{500};

StoreSettings store_settings(const LeaderboardSettings& settings, const RoomRegistry& rooms) {
  const Witness server{format_hex(settings.server_key), printable(settings.server_name)};
  return {
      .sqlite_file = settings.data_folder / "leaderboard.db",
      .postgres_url = settings.database_url,
      .timeout = settings.database_timeout,
      .enrolment = std::make_shared<Enrolment>(follow_rooms(rooms, server, settings.server_id))};
}

/// One round of the import, and then of the laps that need examining. True if nothing is left.
Result<bool> work_off_backlog(Store& store, FileImport& import) {
  CHICANE_TRY(import.advance(store, backlog_round));
  return import.is_due() ? false : examine_backlog(store, backlog_round);
}

void clear_backlog(const std::stop_token& stop, const StoreSettings& settings, FileImport* import,
                   DatabaseHealth* health) {
  Store store(settings);
  while (!stop.stop_requested()) {
    const Result<bool> cleared = work_off_backlog(store, *import);
    if (cleared && *cleared) {
      return;
    }
    if (!cleared) {
      // Others report a database that is away, but not one that refuses only this work.
      if (health->is_up()) {
        health->log(cleared.error());
      }
      std::this_thread::sleep_for(backlog_round);
    }
  }
}

std::optional<PublicKey> owner_key(Transaction& sql, const std::string& name) {
  const std::optional<std::string> owner = owner_of_name(sql, name);
  return owner ? std::optional(sql_key(*owner)) : std::nullopt;
}

}  // namespace

struct Leaderboard::Parts {
  Parts(const LeaderboardSettings& settings, const StoreSettings& store, Store first,
        const StorageBudget& budget, Metrics& metrics)
      : database(store),
        health(metrics.database_up),
        live(settings.data_folder / "spool", std::move(first), metrics, health),
        uploads(settings.uploads, store.postgres_url.empty() ? &budget : nullptr, metrics),
        read_worker(store, max_waiting_reads, health),
        upload_worker(store, max_waiting_uploads, health) {}

  /// An admin's order about a name, a key or an id. It comes after the laps in the spool.
  template <class T, class Work>
  void carry_out(const std::string& subject, const OnAnswer<T>& on_done, const Work& work) {
    if (const Status name = check_name(subject); !name) {
      on_done(name.error());
    } else if (!live.after_spool([=](Store& store) {
                 on_done(store.transact(SqlAccess::write, work, subject));
               })) {
      on_done(fail("the leaderboard is busy; try again in a moment"));
    }
  }

  StoreSettings database;
  DatabaseHealth health;
  std::unique_ptr<FileImport> import;
  LiveLaps live;
  Uploads uploads;
  DatabaseWorker read_worker;
  DatabaseWorker upload_worker;
  std::jthread backlog;
};

Leaderboard::Leaderboard(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Leaderboard::~Leaderboard() = default;

Result<std::unique_ptr<Leaderboard>> Leaderboard::open(const LeaderboardSettings& settings,
                                                       const RoomRegistry& rooms,
                                                       const StorageBudget& budget,
                                                       Metrics& metrics) {
  std::error_code reported_by_connect;
  std::filesystem::create_directories(settings.data_folder, reported_by_connect);
  const StoreSettings store = store_settings(settings, rooms);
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
  auto import = std::make_unique<FileImport>(store);
  const Result<bool> cleared = work_off_backlog(first, *import);
  auto parts = std::make_unique<Parts>(settings, store, std::move(first), budget, metrics);
  parts->import = std::move(import);
  if (connected && cleared) {
    parts->health.confirm();
  }
  if (cleared && !*cleared && !parts->import->is_due()) {
    spdlog::info("leaderboard: examining the laps of an earlier release in the background");
  }
  if (!cleared || !*cleared) {
    parts->backlog = std::jthread(clear_backlog, store, parts->import.get(), &parts->health);
  }
  return std::unique_ptr<Leaderboard>(new Leaderboard(std::move(parts)));
}

void Leaderboard::submit(LiveLap lap, OnSafe on_safe) {
  parts_->live.submit(std::move(lap), std::move(on_safe));
}

void Leaderboard::remove_driver(const std::string& driver, const OnAnswer<RemovedLaps>& on_done) {
  parts_->carry_out(driver, on_done, &remove_laps_of);
}

void Leaderboard::remove_lap(const std::string& ghost_id, const OnAnswer<RemovedLaps>& on_done) {
  parts_->carry_out(ghost_id, on_done, &chicane::remove_lap);
}

void Leaderboard::readmit_lap(const std::string& ghost_id, const OnAnswer<bool>& on_done) {
  parts_->carry_out(ghost_id, on_done, &chicane::readmit_lap);
}

void Leaderboard::find_owner(const std::string& name,
                             const OnAnswer<std::optional<PublicKey>>& on_done) {
  parts_->carry_out(name, on_done, &owner_key);
}

void Leaderboard::find_past_drivers(const std::string& name,
                                    const OnAnswer<std::vector<PublicKey>>& on_done) {
  const std::string server = parts_->database.enrolment->hosted()->server.key;
  parts_->carry_out(name, on_done, [server](Transaction& sql, const std::string& driver) {
    return keys_that_drove_as(sql, driver, server);
  });
}

void Leaderboard::set_bans(const Bans& bans) {
  parts_->uploads.set_bans(bans);
}

bool Leaderboard::is_banned(const Address& address) const {
  return parts_->uploads.bans()->origins.contains(origin_of(address));
}

const StoreSettings& Leaderboard::database() const {
  return parts_->database;
}

std::size_t Leaderboard::undelivered_laps() const {
  return parts_->live.undelivered();
}

bool Leaderboard::has_given_up_import() const {
  return parts_->import->is_given_up();
}

bool Leaderboard::is_importing() const {
  return parts_->import->is_due();
}

bool Leaderboard::is_database_up() const {
  return parts_->health.is_up();
}

const UploadLimits& Leaderboard::upload_limits() const {
  return parts_->uploads.limits();
}

void Leaderboard::read(DatabaseJob job) {
  parts_->read_worker.post(std::move(job));
}

void Leaderboard::upload(Upload upload, std::function<void(const UploadOutcome&)> on_done,
                         std::function<void(JobFailure)> on_failure) {
  auto run = [upload = std::move(upload), on_done = std::move(on_done),
              parts = parts_.get()](Store& store) -> Status {
    // Until then, an upload could take a name or copy a lap that is still in the file.
    if (parts->import->is_due()) {
      on_done({UploadVerdict::not_yet, "the server is still taking in its earlier leaderboard"});
      return {};
    }
    const Result<UploadOutcome> outcome = parts->uploads.enter(store, upload);
    CHICANE_TRY(outcome);
    on_done(*outcome);
    return {};
  };
  parts_->upload_worker.post({std::move(run), std::move(on_failure)});
}

}  // namespace chicane
