#include <csignal>
#include <fstream>

#include <doctest/doctest.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/database/queries.hpp"
#include "shared/base/files.hpp"
#include "shared/base/random.hpp"
#include "tests/leaderboard/board_host.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/seeds.hpp"

namespace chicane::test {
namespace {

class CapturedLog {
 public:
  CapturedLog() { spdlog::set_default_logger(std::make_shared<spdlog::logger>("test", sink_)); }
  ~CapturedLog() { spdlog::set_default_logger(before_); }

  std::string text() const {
    std::string text;
    for (const std::string& line : sink_->last_formatted()) {
      text += line;
    }
    return text;
  }

 private:
  std::shared_ptr<spdlog::logger> before_ = spdlog::default_logger();
  std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> sink_ =
      std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(100);
};

/// While it lives, no file of this process can be written.
class FullDisk {
 public:
  FullDisk() {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit none{.rlim_cur = 0, .rlim_max = before_.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &none);
  }
  ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

 private:
  rlimit before_{};
};

TEST_CASE("laps wait in the spool while the database is away, also over a restart") {
  const CapturedLog log;
  const TestDatabase database(true);
  Postgres& postgres = Postgres::shared();
  const Bytes upload = signed_as(lap_by("", 3, 3), "Cy", 3);
  {
    BoardHost host(board_settings(database));
    REQUIRE(host.page().status == 200);
    postgres.crash();
    CHECK(host.submit(lap_by("Ada", 1, 1)));
    CHECK(host.page().refusal() == Contains("503 the database is unavailable"));
    CHECK(host.post(upload).status == 503);
    CHECK(host.board->undelivered_laps() > 0);
  }
  std::ofstream(database.folder / "spool/1-damaged.ghost") << "not a ghost";
  BoardHost host(board_settings(database));
  CHECK(host.submit(lap_by("Ben", 2, 2)));
  postgres.start();
  host.await_entries(2);
  await_that([&] { return host.board->undelivered_laps() == 0; });
  CHECK(std::filesystem::exists(database.folder / "spool/1-damaged.refused"));
  CHECK(log.text() == Contains("PostgreSQL"));
  CHECK(log.text() != Contains("hunter2"));

  // A connection that was dropped while it was idle costs no request its answer.
  postgres.crash();
  postgres.start();
  CHECK(host.page().status == 200);
}

TEST_CASE("a database that hangs delays no lap's safety, and reads give up on it") {
  const CapturedLog log;
  const TestDatabase database(true);
  Postgres& postgres = Postgres::shared();
  BoardSettings settings = board_settings(database);
  settings.database_timeout = std::chrono::seconds(2);
  BoardHost host(settings);
  await_that([&] { return host.page().status == 200; });
  postgres.freeze();
  CHECK(host.submit(lap_by("Ada", 1, 1)));
  CHECK(host.page().status == 503);
  postgres.thaw();
  host.await_entries(1);
}

TEST_CASE("a lap that finds the disk full is not called safe, and is stored when there is room") {
  const CapturedLog log;
  const TestDatabase database;
  const bool remote = !database.url.empty();
  const Bytes upload = signed_as(lap_by("", 3, 3), "Cy", 3);
  BoardHost host(board_settings(database));
  REQUIRE(host.page().status == 200);
  std::optional<FullDisk> full(std::in_place);
  const bool safe = static_cast<bool>(host.submit(lap_by("Ada", 1, 1)));
  const int upload_status = host.post(upload).status;
  const int read_status = host.page().status;
  await_that([&] {
    return host.metrics.text() == Contains(remote ? "laps_waiting 0" : "laps_waiting 1");
  });
  full.reset();
  CHECK(safe == remote);
  CHECK(upload_status == (remote ? 201 : 503));
  CHECK(read_status == 200);
  CHECK(log.text() == Contains("cannot write"));
  CHECK(host.submit(lap_by("Ben", 2, 2)));
  host.await_entries(remote ? 3 : 2);
}

TEST_CASE("laps wait in the spool while the database's file is gone, and no new one is begun") {
  const CapturedLog log;
  const TestDatabase database(false);
  const std::filesystem::path file = database.settings().sqlite_file;
  const ScratchFolder backup;
  must(Store(database.settings()).connect());
  std::filesystem::copy(file, backup / "copy");
  BoardHost host(board_settings(database));
  REQUIRE(host.page().status == 200);
  for (const char* suffix : {"", "-wal", "-shm"}) {
    std::filesystem::remove(file.string() + suffix);
  }
  CHECK(host.submit(lap_by("Ada", 1, 1)));
  CHECK(host.post(signed_as(lap_by("", 2, 2), "Ben", 2)).status == 503);
  await_that([&] { return log.text() == Contains("it is gone"); });
  CHECK(host.page().status == 503);
  CHECK(!host.board->is_database_up());
  CHECK(!std::filesystem::exists(file));
  CHECK(!std::filesystem::is_empty(database.folder / "spool"));

  std::filesystem::rename(backup / "copy", file);
  host.await_entries(1);
}

TEST_CASE("a lap that is too large, or that the database will not take, holds up no other") {
  const CapturedLog log;
  const TestDatabase database(true);
  must(Store(database.settings()).connect());
  database.run("ALTER TABLE laps ADD CONSTRAINT picky CHECK (name <> 'Ada')");
  must(make_folder(database.folder / "spool/2-folder.ghost"));
  must(write_file(database.folder / "spool/1-large.ghost", Bytes(max_ghost_bytes + 1)));
  BoardHost host(board_settings(database));
  CHECK(host.submit(lap_by("Ada", 1, 1)));
  CHECK(host.submit(lap_by("Ben", 2, 2)));
  await_that([&] { return host.names() == "Ben"; });
  CHECK(std::filesystem::exists(database.folder / "spool/1-large.refused"));
  database.run("ALTER TABLE laps DROP CONSTRAINT picky");
  host.await_entries(2);
}

TEST_CASE("a database that cannot hold every name is refused at the start") {
  TestDatabase database(false);
  database.url = Postgres::shared().create_database("ENCODING 'LATIN1' TEMPLATE template0");
  CHECK_THROWS_WITH(BoardHost(board_settings(database)), doctest::Contains("encoding is LATIN1"));
}

TEST_CASE("a statement that waits for a lock ends on the database's side too") {
  const TestDatabase database(true);
  StoreSettings settings = database.settings();
  settings.timeout = std::chrono::seconds(1);
  Store store(settings);
  await_that([&] { return static_cast<bool>(store.connect()); });
  const auto holder = must(connect_postgres(database.url, patience));
  must(holder->begin(SqlAccess::read));
  must(holder->run("LOCK TABLE servers", {}));
  CHECK(!store.transact(SqlAccess::read, list_witnesses));
  await_that([&] {
    return database.run("SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'").empty();
  });
  CHECK(holder->commit());
}

/// Enters laps, live and uploaded by turns, and writes to the pipe each id that is acknowledged.
// NOLINTNEXTLINE(bugprone-exception-escape): an exception must end the child, not reach doctest.
[[noreturn]] void enter_laps_until_killed(const TestDatabase& database, std::uint64_t seed,
                                          int pipe) noexcept {
  alarm(static_cast<unsigned>(patience.count()));
  const auto acknowledge = [pipe](const std::string& id) {
    if (write(pipe, id.data(), id.size()) != std::ssize(id)) {
      _exit(1);
    }
  };
  BoardHost host(board_settings(database));
  for (std::uint64_t spawn = seed * 1000 + 1;; spawn += 2) {
    const auto key = static_cast<std::uint8_t>(spawn % 23);
    const std::string name = fmt::format("Driver {}", key);
    const Bytes upload = signed_as(lap_by(name, key, spawn + 1), name, key);
    host.board->submit({lap_by(name, key, spawn), host.signer}, [&](const Result<SafeLap>& safe) {
      acknowledge(format_hex(must(safe).id));
    });
    acknowledge(host.post(upload).json().at("ghost_id"));
  }
}

/// The ids that were acknowledged before a kill, which comes a random time after a random number.
std::vector<std::string> run_until_killed(const TestDatabase& database, std::uint64_t seed) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    enter_laps_until_killed(database, seed, ends[1]);
  }
  close(ends[1]);
  std::vector<std::string> ids;
  const auto read_ids = [&](std::size_t count) {
    for (std::string id(64, ' '); ids.size() < count && read(ends[0], id.data(), 64) == 64;) {
      ids.push_back(id);
    }
  };
  Random random(seed);
  read_ids(random.below(6));
  std::this_thread::sleep_for(std::chrono::microseconds(random.below(20'000)));
  kill(child, SIGKILL);
  int status = 0;
  waitpid(child, &status, 0);
  CHECK(WTERMSIG(status) == SIGKILL);
  read_ids(std::numeric_limits<std::size_t>::max());
  close(ends[0]);
  return ids;
}

void check_consistent(const TestDatabase& database) {
  const SqlRow counts = database.run(R"(SELECT
      (SELECT COUNT(*) FROM laps), (SELECT COUNT(*) FROM ghosts),
      (SELECT COUNT(*) FROM (SELECT DISTINCT driver, ranking FROM laps) AS drivers),
      (SELECT COUNT(*) FROM bests), (SELECT COALESCE(SUM(drivers), 0) FROM rankings),
      (SELECT COALESCE(SUM(upload_bytes), 0) FROM laps), (SELECT upload_bytes FROM totals),
      (SELECT COUNT(*) FROM traces))")[0];
  CHECK(counts[0] == counts[7]);
  CHECK(counts[0] == counts[1]);
  CHECK(counts[2] == counts[3]);
  CHECK(counts[2] == counts[4]);
  CHECK(counts[5] == counts[6]);
  if (database.url.empty()) {
    CHECK(database.run("PRAGMA integrity_check")[0][0] == "ok");
  }
}

TEST_CASE("kill -9 at random moments loses no acknowledged lap, and corrupts nothing") {
  const bool postgres = each_database();
  constexpr std::uint64_t kills_of_one_database = 10;
  const std::uint64_t end = first_seed() + seed_count(40);
  std::size_t checked = 0;
  for (std::uint64_t first = first_seed(); first < end; first += kills_of_one_database) {
    CAPTURE(first);
    const TestDatabase database(postgres);
    std::vector<std::string> ids;
    for (std::uint64_t seed = first; seed < first + kills_of_one_database; ++seed) {
      std::ranges::move(run_until_killed(database, seed), std::back_inserter(ids));
    }
    BoardHost host(board_settings(database));
    await_that([&] {
      return std::ranges::none_of(
          std::filesystem::directory_iterator(database.folder / "spool"),
          [](const auto& file) { return file.path().extension() != ".part"; });
    });
    for (const std::string& id : ids) {
      CHECK(must(prove_lap(host.get("/api/v1/ghosts/" + id).body, 0)).ghost_id == id);
    }
    check_consistent(database);
    checked += ids.size();
  }
  CHECK(checked > 0);
}

}  // namespace
}  // namespace chicane::test
