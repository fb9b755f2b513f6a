// Secrets that people keep in files, so that they appear in no command line.
#pragma once

#include <filesystem>
#include <string>

#include "shared/base/result.hpp"

namespace chicane {

/// The one line in `file`, without the space around it. With no file, there is no password.
Result<std::string> load_password(const std::filesystem::path& file);

/// From the file, or without one from CHICANE_ADMIN_TOKEN. It is empty if there is neither. Call it
/// before any thread starts.
Result<std::string> load_admin_token(const std::filesystem::path& file);

}  // namespace chicane
