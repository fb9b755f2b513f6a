#pragma once

#include <filesystem>
#include <string>

#include "client/lockstep/desync.hpp"
#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

/// Writes a JSON file into the folder, which is made if it is missing, and returns its path. The
/// same desync has the same name.
inline Result<std::string> save_desync_report(const std::filesystem::path& folder,
                                              const std::string& driver, const Desync& desync) {
  Json report{{"name", driver},
              {"physics_revision", desync.revision},
              {"noticed_tick", desync.tick},
              {"client_hash", format_hash(desync.our_hash)},
              {"server_hash", format_hash(desync.server_hash)},
              {"first_difference", nullptr}};
  if (const auto& cause = desync.cause) {
    report["first_difference"] = {{"tick", cause->tick},
                                  {"field", cause->difference.field},
                                  {"client", cause->difference.ours},
                                  {"server", cause->difference.theirs},
                                  {"client_snapshot", format_hex(cause->our_state)},
                                  {"server_snapshot", format_hex(cause->server_state)}};
  }
  CHICANE_TRY(make_folder(folder));
  const std::filesystem::path path =
      folder / fmt::format("desync-{}-{}.json", desync.tick, format_hash(desync.our_hash));
  CHICANE_TRY(write_file(path, report.dump(2) + "\n"));
  return path.string();
}

}  // namespace chicane
