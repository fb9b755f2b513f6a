#include "server/admin/ban_keeper.hpp"

#include <spdlog/spdlog.h>

namespace chicane {

Result<SharedBans*> BanKeeper::share(const std::filesystem::path& data, MissingLine missing_line) {
  missing_line_ = missing_line;
  Result<BanRecord> record = load_ban_record(data);
  CHICANE_TRY(record);
  SharedBans& shared =
      shared_.emplace(data, *std::move(record), std::bind_front(&BanKeeper::enforce, this));
  follow_file();
  return &shared;
}

Result<std::vector<BanLine>> BanKeeper::list() {
  if (shared_) {
    follow_file();
    return shared_->list();
  }
  const Result<BanFile> file = BanFile::read(file_);
  CHICANE_TRY(file);
  std::vector<BanLine> lines = file->lines();
  std::erase_if(lines, [](const BanLine& line) { return line.target.empty(); });
  return lines;
}

Status BanKeeper::change(std::span<const BanChange> changes) {
  Result<BanFile> file = BanFile::read(file_);
  CHICANE_TRY(file);
  if (shared_) {
    shared_->follow(*file);
  }
  for (const BanChange& one : changes) {
    if (one.is_lifted) {
      file->remove(one.target);
    } else {
      file->add(one.target, one.comment);
    }
  }
  if (shared_) {
    const bool is_written = !is_file_read_only() && file->write(file_);
    return within("the order holds, but may be lost if the server stops while the database is away",
                  shared_->change(changes, is_written ? &*file : nullptr));
  }
  Status written = file->write(file_);
  stamp_ = {};
  follow_file();
  return written;
}

void BanKeeper::follow_file() {
  std::error_code missing;
  const FileStamp stamp{std::filesystem::last_write_time(file_, missing),
                        std::filesystem::file_size(file_, missing)};
  if (std::exchange(stamp_, stamp) == stamp) {
    return;
  }
  if (const Result<BanFile> file = BanFile::read(file_); !file) {
    spdlog::error("the bans stay as they were: {}", file.error().message);
  } else if (shared_) {
    shared_->follow(*file, missing_line_);
  } else {
    enforce(file->bans());
  }
}

/// From any thread.
void BanKeeper::enforce(const Bans& bans) const {
  leaderboard_->set_bans(bans);
  network_->post(
      [bans](ConnectionManager& connections, Instant /*now*/) { connections.set_bans(bans); });
}

/// Writing replaces the file, which its own permissions would not prevent.
bool BanKeeper::is_file_read_only() const {
  using std::filesystem::perms;
  std::error_code missing;
  const perms allowed = std::filesystem::status(file_, missing).permissions();
  return (allowed & (perms::owner_write | perms::group_write | perms::others_write)) == perms::none;
}

}  // namespace chicane
