#include "server/leaderboard/spool.hpp"

#include <algorithm>
#include <charconv>

#include "server/base/durable_files.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

/// A draft that is older is not being written.
constexpr std::chrono::hours draft_life{1};

}  // namespace

Status spool_lap(const fs::path& folder, Microseconds entered_us, std::string_view ghost_id,
                 std::string_view lock, ByteView ghost) {
  return write_in_folder(folder / fmt::format("{}-{}@{}.ghost", entered_us, ghost_id, lock), ghost,
                         Durability::flushed);
}

std::vector<SpooledLap> list_spool(const fs::path& folder) {
  std::vector<SpooledLap> laps;
  std::error_code error;
  for (fs::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
    const fs::path& file = next->path();
    if (file.extension() == ".ghost") {
      const std::string name = file.stem().string();
      laps.push_back({file});
      std::from_chars(name.data(), name.data() + name.size(), laps.back().entered_us);
      if (const std::size_t mark = name.find('@'); mark != std::string::npos) {
        laps.back().lock = name.substr(mark + 1);
      }
    } else if (file.extension() == draft_extension) {
      const fs::file_time_type written = next->last_write_time(error);
      if (!error && written + draft_life < fs::file_time_type::clock::now()) {
        fs::remove(file, error);
      }
    }
  }
  std::ranges::sort(laps, {}, &SpooledLap::entered_us);
  return laps;
}

}  // namespace chicane
