#include "server/archive/archive_names.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

#include "server/base/durable_files.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"
#include "shared/formats/content/canonical/content_id.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

constexpr std::string_view stamp_shape = "00000000-000000-000-";
/// No subject has a capital letter, so none can be taken for a tag.
constexpr std::string_view tag_shape = "Sxxxxxxxxxxxx-";
constexpr std::size_t max_subject_bytes = 40;
constexpr std::size_t subject_digest_bytes = 4;

bool fits_shape(char shape, char c) {
  const bool is_digit = c >= '0' && c <= '9';
  if (shape == 'x') {
    return is_digit || (c >= 'a' && c <= 'f');
  }
  return shape == '0' ? is_digit : c == shape;
}

bool starts_with_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(shape, text.substr(0, shape.size()), fits_shape);
}

bool fits_subject(char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '-' || c == '_';
}

}  // namespace

std::string subject_of(std::string_view text) {
  std::string subject;
  for (const char c : lower_case(text.substr(0, max_subject_bytes))) {
    if (fits_subject(c)) {
      subject += c;
    } else if (!subject.empty() && !subject.ends_with('-')) {
      subject += '-';
    }
  }
  if (subject == text && !subject.empty()) {
    return subject;
  }
  const ContentId digest = content_id(bytes_of(text));
  subject += subject.empty() || subject.ends_with('-') ? "" : "-";
  return subject + format_hex(ByteView(digest).first(subject_digest_bytes));
}

std::string archive_id(ArchiveTime time, std::string_view subject) {
  return fmt::format("{:%Y%m%d-%H%M%S}-{:03}-{}", utc_calendar(time.time_since_epoch()),
                     time.time_since_epoch().count() % 1000, subject);
}

bool is_archive_id(std::string_view text) {
  constexpr std::size_t longest = max_subject_bytes + 1 + 2 * subject_digest_bytes;
  const std::string_view subject = starts_with_shape(text, stamp_shape) ? subject_in(text) : "";
  return !subject.empty() && subject.size() <= longest &&
         std::ranges::all_of(subject, fits_subject);
}

std::string_view subject_in(std::string_view id) {
  return id.substr(stamp_shape.size() + (has_tag(id) ? tag_shape.size() : 0));
}

std::string utc_in(std::string_view id) {
  return fmt::format("{}-{}-{}T{}:{}:{}Z", id.substr(0, 4), id.substr(4, 2), id.substr(6, 2),
                     id.substr(9, 2), id.substr(11, 2), id.substr(13, 2));
}

bool has_tag(std::string_view id) {
  return starts_with_shape(id.substr(stamp_shape.size()), tag_shape);
}

std::string with_tag(std::string_view id, std::string_view hex) {
  return fmt::format("{}S{:0<12.12}-{}", id.substr(0, stamp_shape.size()), hex, subject_in(id));
}

ArchiveTime archive_now() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

IdSource::IdSource(const std::filesystem::path& data, std::string tag) : tag_(std::move(tag)) {
  const std::string present = archive_id(last_, "");
  std::error_code absent;
  for (const char* folder : {"results", "replays", "ghosts"}) {
    for (std::filesystem::directory_iterator entry(data / folder, absent), end; entry != end;
         entry.increment(absent)) {
      if (std::string id = entry->path().stem().string(); id > present) {
        from_the_future_.insert(std::move(id));
      }
    }
  }
}

std::string IdSource::fresh_id(std::string_view name) {
  const std::string subject = subject_of(name);
  const std::lock_guard lock(mutex_);
  std::string id;
  do {
    last_ = std::max(archive_now(), last_ + std::chrono::milliseconds(1));
    id = archive_id(last_, subject);
  } while (from_the_future_.contains(id));
  return tag_.empty() ? id : with_tag(id, tag_);
}

std::vector<std::string> take_stock_of(const std::filesystem::path& folder,
                                       std::string_view extension) {
  std::vector<std::string> ids;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const std::string id = name.substr(0, name.find('.'));
    if (!is_archive_id(id)) {
      continue;
    }
    if (name.substr(id.size()) == extension) {
      ids.push_back(id);
    } else if (std::error_code ignored; name.ends_with(draft_extension)) {
      std::filesystem::remove_all(entry->path(), ignored);
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    spdlog::error("{}: cannot list the folder: {}", folder.string(), error.message());
  }
  return ids;
}

}  // namespace chicane
