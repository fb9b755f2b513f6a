// Empty databases of both kinds. PostgreSQL is a real one, on a socket in a scratch folder.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/database/store.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane::test {

class Postgres {
 public:
  /// The one that all the tests of a program share. It is running.
  static Postgres& shared();
  ~Postgres();

  /// Makes an empty database, and gives its URL.
  std::string create_database(const std::string& options = "");

  void start();
  /// As in a crash: it writes no checkpoint, and says no goodbye.
  void crash();
  /// Its sockets stay open, but nothing answers.
  void freeze();
  void thaw();

 private:
  Postgres();
  std::string url_of(std::string_view database) const;
  SqlRows administer(const std::string& sql) const;

  ScratchFolder folder_;
  std::optional<Process> server_;
  std::vector<int> frozen_;
  int databases_ = 0;
};

/// In a test case, it runs the case twice: once for each kind.
bool each_database();

struct TestDatabase {
  explicit TestDatabase(bool postgres = each_database())
      : url(postgres ? Postgres::shared().create_database() : "") {}

  StoreSettings settings() const;
  /// One statement, behind the store's back.
  SqlRows run(const std::string& sql) const;

  ScratchFolder folder;
  std::string url;
};

}  // namespace chicane::test
