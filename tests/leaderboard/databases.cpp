#include "tests/leaderboard/databases.hpp"

#include <csignal>
#include <utility>

#include <doctest/doctest.h>
#include <unistd.h>

#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

constexpr const char* setpriv = "/usr/bin/setpriv";
constexpr uid_t nobody = 65534;

/// For setpriv. PostgreSQL refuses to run as root, and must not outlive a test that crashes.
Arguments postgres_command(std::string_view name, const Arguments& arguments) {
  const std::filesystem::path initdb = CHICANE_INITDB;
  if (!std::filesystem::exists(initdb)) {
    throw std::runtime_error("PostgreSQL is not installed; ./run test installs it");
  }
  Arguments words{"--pdeathsig=QUIT"};
  if (geteuid() == 0) {
    words.insert(words.end(), {fmt::format("--reuid={}", nobody), fmt::format("--regid={}", nobody),
                               "--clear-groups"});
  }
  words.push_back((initdb.parent_path() / name).string());
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

}  // namespace

Postgres& Postgres::shared() {
  static Postgres postgres;
  postgres.thaw();
  postgres.start();
  return postgres;
}

Postgres::Postgres() {
  if (geteuid() == 0 && chown(folder_.path().c_str(), nobody, nobody) != 0) {
    throw std::system_error(errno, std::generic_category(), folder_.path().string());
  }
  const Finished made =
      run(setpriv, postgres_command("initdb", {"--no-sync", "--auth=trust", "--username=chicane",
                                               "--locale=C", "--encoding=UTF8", folder_ / "data"}));
  if (made.status != 0) {
    throw std::runtime_error(made.err);
  }
}

// NOLINTNEXTLINE(bugprone-exception-escape): a server that will not end should fail the tests.
Postgres::~Postgres() {
  thaw();
  crash();
}

std::string Postgres::url_of(std::string_view database) const {
  return fmt::format("postgresql://chicane:hunter2@/{}?host={}&port=5432", database,
                     folder_.path().string());
}

SqlRows Postgres::administer(const std::string& sql) const {
  return must(must(connect_postgres(url_of("postgres"), patience))->run(sql, {}));
}

std::string Postgres::create_database(const std::string& options) {
  const std::string name = fmt::format("board{}", ++databases_);
  administer(fmt::format("CREATE DATABASE {} {}", name, options));
  return url_of(name);
}

void Postgres::start() {
  if (!server_) {
    // No test cuts the power, so what is written need not reach the disk.
    server_.emplace(
        setpriv, postgres_command("postgres", {"-D", folder_ / "data", "-k", folder_.path(), "-p",
                                               "5432", "--listen_addresses=", "--fsync=off"}));
    server_->await_log("ready to accept connections");
  }
}

void Postgres::crash() {
  if (server_) {
    server_->signal(SIGQUIT);
    server_->wait();
    server_.reset();
  }
}

void Postgres::freeze() {
  for (const SqlRow& row : administer("SELECT pid FROM pg_stat_activity WHERE datname LIKE "
                                      "'board%' AND usename = 'chicane'")) {
    frozen_.push_back(std::stoi(row[0]));
    kill(frozen_.back(), SIGSTOP);
  }
  server_->signal(SIGSTOP);
}

void Postgres::thaw() {
  for (const int backend : std::exchange(frozen_, {})) {
    kill(backend, SIGCONT);
  }
  if (server_) {
    server_->signal(SIGCONT);
  }
}

bool each_database() {
  bool postgres = false;
  SUBCASE("SQLite") {}
  SUBCASE("PostgreSQL") {
    postgres = true;
  }
  return postgres;
}

StoreSettings TestDatabase::settings() const {
  return {.sqlite_file = folder / "leaderboard.db", .postgres_url = url, .timeout = patience};
}

SqlRows TestDatabase::run(const std::string& sql) const {
  return must(must(url.empty() ? connect_sqlite(settings().sqlite_file, patience)
                               : connect_postgres(url, patience))
                  ->run(sql, {}));
}

}  // namespace chicane::test
