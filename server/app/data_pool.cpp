#include "server/app/data_pool.hpp"

#include <algorithm>
#include <cerrno>

#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include "server/app/resumption.hpp"
#include "server/base/durable_files.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/secret.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view delivered_file = "delivered";

/// The URL may hold a password, so the note has only a digest of it.
std::string delivered_note(const std::string& database) {
  return fmt::format("chicane-delivered-1 {}\n",
                     format_hex(derive_from({}, "chicane delivered", bytes_of(database))));
}

/// How long ago each session that has notes was last written. It only reads.
std::vector<std::chrono::seconds> ages_of_interrupted(const fs::path& folder) {
  const ArchivePaths paths{folder};
  std::vector<std::chrono::seconds> ages;
  std::error_code error;
  for (fs::directory_iterator file(paths.running(), error), end; file != end;
       file.increment(error)) {
    if (file->path().extension() == ".json") {
      ages.push_back(time_since_written(paths, file->path().stem().string()));
    }
  }
  return ages;
}

enum class FolderUrgency : std::uint8_t { resumable, undelivered, none };

FolderUrgency urgency_of(const fs::path& folder, const std::string& database) {
  const auto is_recent = [](std::chrono::seconds age) { return age <= resume_limit; };
  if (std::ranges::any_of(ages_of_interrupted(folder), is_recent)) {
    return FolderUrgency::resumable;
  }
  return is_delivered(folder, database) ? FolderUrgency::none : FolderUrgency::undelivered;
}

/// The first of `server-1`, `server-2` and so on that has never been used, and that it can claim.
Result<PooledFolder> make_pooled_folder(const fs::path& pool) {
  for (int number = 1;; ++number) {
    const fs::path folder = pool / fmt::format("server-{}", number);
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
      return file_error(folder, "make");
    }
    if (is_data_folder(folder)) {
      continue;
    }
    Result<std::optional<FolderLock>> claim = claim_folder(folder);
    CHICANE_TRY(claim);
    if (*claim) {
      CHICANE_TRY(flush_to_disk(pool));
      return PooledFolder{folder, **std::move(claim)};
    }
  }
}

}  // namespace

bool is_data_folder(const fs::path& folder) {
  std::error_code error;
  return std::ranges::any_of(std::array{"server.lock", "server.pub", "server.key"},
                             [&](const char* name) { return fs::exists(folder / name, error); });
}

Result<std::vector<fs::path>> list_data_folders(const fs::path& pool) {
  std::vector<fs::path> folders;
  std::error_code error;
  for (fs::directory_iterator next(pool, error), end; next != end; next.increment(error)) {
    if (is_data_folder(next->path())) {
      folders.push_back(next->path());
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return fail("{}: cannot list the pool: {}", pool.string(), error.message());
  }
  std::ranges::sort(folders);
  return folders;
}

Result<PooledFolder> take_pooled_folder(const ServerConfig& config,
                                        const std::function<Status(const fs::path&)>& check) {
  const Result<std::vector<fs::path>> folders = list_data_folders(config.data_pool);
  CHICANE_TRY(folders);
  CHICANE_TRY(make_durable_folder(config.data_pool));
  std::multimap<FolderUrgency, fs::path> ranked;
  for (const fs::path& folder : *folders) {
    ranked.emplace(urgency_of(folder, config.database), folder);
  }
  for (const auto& [urgency, folder] : ranked) {
    Result<std::optional<FolderLock>> claim = claim_folder(folder);
    if (claim && !*claim) {
      continue;
    }
    const Status usable = claim ? check(folder) : claim.error();
    if (usable) {
      return PooledFolder{folder, **std::move(claim)};
    }
    spdlog::warn("{} is passed over: {}", folder.string(), usable.error().message);
  }
  return make_pooled_folder(config.data_pool);
}

void note_delivered(const ServerConfig& config) {
  if (config.data_pool.empty()) {
    return;
  }
  const fs::path file = fs::path(config.data) / delivered_file;
  if (const Status noted = write_file(file, delivered_note(config.database)); !noted) {
    spdlog::error("{}", noted.error().message);
  }
}

void forget_delivered(const fs::path& folder) {
  std::error_code absent;
  if (fs::remove(folder / delivered_file, absent)) {
    if (const Status flushed = flush_to_disk(folder); !flushed) {
      spdlog::error("{}", flushed.error().message);
    }
  }
}

// A paused session that was kept for the next start is neither filed nor waiting.
bool is_delivered(const fs::path& folder, const std::string& database) {
  const std::string expected = delivered_note(database);
  const Result<Bytes> note = read_file(folder / delivered_file, expected.size());
  return note && std::ranges::equal(*note, bytes_of(expected)) &&
         ages_of_interrupted(folder).empty();
}

}  // namespace chicane
