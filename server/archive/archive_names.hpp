// The ids of what an archive holds, such as `20260314-150926-535-main`: the UTC time to the
// millisecond, and a subject. They sort by time, and are safe as file names and in URLs. Where
// servers share a database, a tag before the subject sets theirs apart:
// `20260314-150926-535-S3fa94c01be77-main`.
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

// Of a text that is an id.
std::string_view subject_in(std::string_view id);
/// As `format_utc` writes it.
std::string utc_in(std::string_view id);
/// No other session anywhere has such an id.
bool has_tag(std::string_view id);
/// The tag is the first 12 of these hex digits, and replaces any that the id has.
std::string with_tag(std::string_view id, std::string_view hex);

ArchiveTime archive_now();

/// Gives out ids, from any thread and without waiting for the disk. Each is later than all before
/// it, and not in use, even if the clock has been set back.
class IdSource {
 public:
  /// `tag` is hex digits, or empty for a server that shares nothing.
  IdSource(const std::filesystem::path& data, std::string tag);

  std::string fresh_id(std::string_view name);

 private:
  std::string tag_;
  std::mutex mutex_;
  ArchiveTime last_ = archive_now();
  std::set<std::string> from_the_future_;
};

/// The ids of the files and folders here that are an id and this extension. It deletes the drafts
/// that a crash has left. Anything else is the user's.
std::vector<std::string> take_stock_of(const std::filesystem::path& folder,
                                       std::string_view extension);

}  // namespace chicane
