// The ids of what an archive holds, such as `20260314-150926-535-main`: the UTC time to the
// millisecond, and a subject. They sort by time, and are safe as file names and in URLs.
#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace chicane {

using ArchiveTime = std::chrono::sys_time<std::chrono::milliseconds>;

/// Lower-case letters, digits, `-` and `_`. If that loses anything, a digest of the text ends it.
std::string subject_of(std::string_view text);

std::string archive_id(ArchiveTime time, std::string_view subject);
bool is_archive_id(std::string_view text);
/// Of a text that is an id.
std::string_view subject_in(std::string_view id);

ArchiveTime archive_now();

/// Gives out ids, from any thread and without waiting for the disk. Each is later than all before
/// it, and not in use, even if the clock has been set back.
class IdSource {
 public:
  explicit IdSource(const std::filesystem::path& data);

  std::string fresh_id(std::string_view name);

 private:
  std::mutex mutex_;
  ArchiveTime last_ = archive_now();
  std::set<std::string> from_the_future_;
};

/// The ids of the files and folders here that are an id and this extension. It deletes the drafts
/// that a crash has left. Anything else is the user's.
std::vector<std::string> take_stock_of(const std::filesystem::path& folder,
                                       std::string_view extension);

}  // namespace chicane
