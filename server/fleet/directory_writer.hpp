// Keeps one server's rows in the directory. It writes only the rooms that have changed.
#pragma once

#include <map>
#include <vector>

#include "server/database/directory_rows.hpp"
#include "server/database/store.hpp"

namespace chicane {

enum class DirectoryClaim : std::uint8_t {
  held,
  /// An older server that is alive has the same id, as one with a copy of its folder would.
  contested,
};

class DirectoryWriter {
 public:
  /// `run` is new at each start.
  explicit DirectoryWriter(std::string run) : run_{.id = std::move(run)} {}

  Result<DirectoryClaim> write(Store& store, const DirectoryServer& server,
                               const std::vector<DirectoryRoom>& rooms);
  void remove(Store& store, const std::string& id) const;

 private:
  DirectoryClaim claim(Transaction& sql, const std::string& id);
  void write_rooms(Transaction& sql, const std::vector<DirectoryRoom>& rooms);

  DirectoryRun run_;
  std::uint64_t writes_ = 0;
  /// By name. Nothing while it is not known what the database has.
  std::optional<std::map<std::string, DirectoryRoom>> written_;
};

}  // namespace chicane
