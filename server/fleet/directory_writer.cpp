#include "server/fleet/directory_writer.hpp"

namespace chicane {
namespace {

/// The rows of killed servers are hidden long before they are swept away.
constexpr std::chrono::minutes swept_silence{10};
constexpr std::uint64_t writes_per_sweep = 100;

}  // namespace

Result<DirectoryClaim> DirectoryWriter::write(Store& store, const DirectoryServer& server,
                                              const std::vector<DirectoryRoom>& rooms) {
  Result<DirectoryClaim> outcome = store.transact(SqlAccess::write_rows, [&](Transaction& sql) {
    const DirectoryClaim claimed = claim(sql, server.id);
    if (claimed == DirectoryClaim::held) {
      write_directory_server(sql, server, run_);
      write_rooms(sql, rooms);
    }
    if (writes_ % writes_per_sweep == writes_per_sweep - 1) {
      remove_silent_servers(sql, swept_silence);
    }
    return claimed;
  });
  if (outcome) {
    ++writes_;
  } else {
    written_.reset();
  }
  return outcome;
}

// A server takes its id from whoever has it, since that is most likely its own last run. If an
// older run then takes it back, that one is alive.
DirectoryClaim DirectoryWriter::claim(Transaction& sql, const std::string& id) {
  if (writes_ == 0) {
    run_.started_ms = directory_clock_ms(sql);
  }
  const std::optional<DirectoryRun> holder = holder_of_server(sql, id);
  if (holder == run_ && written_) {
    return DirectoryClaim::held;
  }
  written_.emplace();
  if (holder && writes_ > 0 && *holder < run_) {
    return DirectoryClaim::contested;
  }
  if (holder) {
    remove_directory_server(sql, id, *holder);
  }
  return DirectoryClaim::held;
}

void DirectoryWriter::write_rooms(Transaction& sql, const std::vector<DirectoryRoom>& rooms) {
  auto before = std::exchange(written_, {}).value_or(std::map<std::string, DirectoryRoom>());
  written_.emplace();
  for (const DirectoryRoom& room : rooms) {
    const auto known = before.extract(room.name);
    if (!known || known.mapped() != room) {
      write_directory_room(sql, room);
    }
    if (!known || known.mapped().content != room.content) {
      write_directory_content(sql, room);
    }
    written_->emplace(room.name, room);
  }
  for (const auto& [name, gone] : before) {
    remove_directory_room(sql, gone);
  }
}

// If this fails, the rows lapse as those of a killed server do.
void DirectoryWriter::remove(Store& store, const std::string& id) const {
  std::ignore = store.transact(SqlAccess::write_rows, [&](Transaction& sql) {
    remove_directory_server(sql, id, run_);
    return true;
  });
}

}  // namespace chicane
