#include "tests/support/paths.hpp"

#include <atomic>
#include <random>
#include <stdexcept>

#include <fmt/core.h>

namespace chicane::test {

namespace fs = std::filesystem;

namespace {

std::atomic<bool> missed_real_data = false;

}  // namespace

fs::path source_file(std::string_view relative) {
  return fs::path(CHICANE_SOURCE) / relative;
}

fs::path program(std::string_view name) {
  return fs::path(CHICANE_BIN) / name;
}

fs::path tool(std::string_view name) {
  for (const fs::path& folder :
       {program("../tools"), fs::path("/usr/sbin"), fs::path("/usr/bin")}) {
    if (fs::exists(folder / name)) {
      return folder / name;
    }
  }
  throw std::runtime_error(fmt::format("{} is not installed; ./run test fetches it", name));
}

std::optional<fs::path> real_data(std::string_view relative) {
  fs::path path = fs::path(CHICANE_REAL_DATA) / relative;
  if (fs::exists(path)) {
    return path;
  }
  fmt::print("SKIPPED: no real data at {}\n", path.string());
  missed_real_data = true;
  return std::nullopt;
}

bool real_data_was_missing() {
  return missed_real_data;
}

ScratchFolder::ScratchFolder() {
  std::random_device random;
  do {
    path_ = fs::temp_directory_path() / fmt::format("chicane-test-{:08x}", random());
  } while (!fs::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace chicane::test
