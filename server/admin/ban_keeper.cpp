#include "server/admin/ban_keeper.hpp"

#include <spdlog/spdlog.h>

namespace chicane {

void BanKeeper::follow_file() {
  std::error_code missing;
  const FileStamp stamp{std::filesystem::last_write_time(file_, missing),
                        std::filesystem::file_size(file_, missing)};
  if (std::exchange(stamp_, stamp) == stamp) {
    return;
  }
  if (const Result<BanFile> file = BanFile::read(file_)) {
    leaderboard_->set_bans(file->bans());
    network_->post([bans = file->bans()](ConnectionManager& connections, Instant /*now*/) {
      connections.set_bans(bans);
    });
  } else {
    spdlog::error("the bans stay as they were: {}", file.error().message);
  }
}

Status BanKeeper::save(const BanFile& file) {
  Status written = file.write(file_);
  stamp_ = {};
  follow_file();
  return written;
}

}  // namespace chicane
