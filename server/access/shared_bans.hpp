// The bans of all the servers that share a database, as one of them knows them. The latest change
// to a ban wins, so delivering one again changes nothing. Any thread may use it.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <span>

#include "server/access/ban_file.hpp"
#include "server/access/ban_record.hpp"

namespace chicane {

/// What it means that the file no longer has a line.
enum class MissingLine : std::uint8_t { lifts, means_nothing };

class SharedBans {
 public:
  using Enforce = std::function<void(const Bans&)>;

  /// `record` is that of the data folder. `enforce` is called now, and after each change.
  SharedBans(std::filesystem::path data, BanRecord record, Enforce enforce);

  /// Those in force, the oldest first.
  std::vector<BanLine> list() const;

  /// Lines that have come or gone are changes. The first call finds edits of unknown age, so then
  /// a line never revives a lifted ban, and a missing one lifts only the ban that was known here.
  void follow(const BanFile& file, MissingLine missing_line = MissingLine::lifts);

  /// An admin's order; the changes have no time yet. `file` is null unless the order was written
  /// there too. An error is the disk's, and the changes hold all the same.
  Status change(std::span<const BanChange> changes, const BanFile* file);

  std::vector<BanChange> undelivered() const;
  /// It never waits.
  std::size_t undelivered_count() const { return undelivered_count_; }

  /// Takes what the database has. If that `is_all`, whatever it lacks is to be delivered again.
  void learn(std::span<const BanChange> stored, bool is_all);

 private:
  void note(BanChange change, std::int64_t now_us);
  void follow_addition(const std::string& target, const std::string& comment);
  std::vector<BanLine> in_force() const;
  void publish();
  Status settle();

  std::filesystem::path data_;
  Enforce enforce_;
  std::atomic<std::size_t> undelivered_count_ = 0;

  mutable std::mutex mutex_;
  BanRecord record_;
  BanRecord saved_;
  bool has_followed_ = false;
};

}  // namespace chicane
