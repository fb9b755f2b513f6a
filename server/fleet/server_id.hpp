// server.id in the data folder. A server keeps its id over a restart, as it keeps its sessions, so
// its drivers find it again.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace chicane {

bool is_server_id(std::string_view text);

/// Makes one if the folder has none, or a damaged one.
std::string load_server_id(const std::filesystem::path& data);
/// If it cannot be saved, that is logged, and it lasts until the server stops.
std::string renew_server_id(const std::filesystem::path& data);

}  // namespace chicane
