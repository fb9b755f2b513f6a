#include "server/leaderboard/file_import.hpp"

#include <spdlog/spdlog.h>

#include "shared/base/format.hpp"

namespace chicane {

FileImport::FileImport(const StoreSettings& settings) : path_(settings.sqlite_file) {
  std::error_code missing;
  is_due_ = !settings.postgres_url.empty() && exists(path_, missing);
}

Status FileImport::advance(Store& store, std::chrono::milliseconds time) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (is_due_ && std::chrono::steady_clock::now() < deadline) {
    CHICANE_TRY(step(store));
  }
  return {};
}

Status FileImport::step(Store& store) {
  if (!file_) {
    return begin(store);
  }
  return last_name_ ? take_names(store, *file_, *last_name_) : take_laps(store, *file_);
}

Status FileImport::begin(Store& store) {
  CHICANE_TRY(store.connect());
  Result<LeaderboardFile> file = LeaderboardFile::open(path_);
  const Result<std::string> id = file ? file->id() : file.error();
  if (!id) {
    return give_up(id.error());
  }
  const Result<ImportProgress> progress = store.transact(SqlAccess::read, find_import, *id);
  CHICANE_TRY(progress);
  if (progress->is_whole) {
    return end();
  }
  const Result<bool> is_ready = file->migrate(*store.hosted());
  if (is_ready && !*is_ready) {
    return give_up(fail(
        "only its rooms tell which laps are private, so start the server once with its rooms"));
  }
  const Result<std::vector<Witness>> witnesses = file->witnesses();
  if (!witnesses) {
    return give_up(witnesses.error());
  }
  CHICANE_TRY(store.transact(SqlAccess::write, import_witnesses, *witnesses));
  spdlog::info("leaderboard: taking in {}", printable(path_.string()));
  file_.emplace(*std::move(file));
  id_ = *id;
  last_trace_ = progress->last_trace;
  last_name_ = last_trace_ == 0 ? std::optional<std::string>("") : std::nullopt;
  return {};
}

Status FileImport::take_names(Store& store, LeaderboardFile& file, const std::string& after) {
  const Result<std::vector<OwnedName>> names = file.names_after(after);
  if (!names) {
    return give_up(names.error());
  }
  CHICANE_TRY(store.transact(SqlAccess::write, import_names, *names));
  last_name_ = names->empty() ? std::nullopt : std::optional(names->back().folded);
  return {};
}

Status FileImport::take_laps(Store& store, LeaderboardFile& file) {
  const Result<std::vector<FiledLap>> laps = file.laps_after(last_trace_);
  if (!laps) {
    return give_up(laps.error());
  }
  const auto remarks = store.transact(SqlAccess::write, import_laps, id_, *laps);
  CHICANE_TRY(remarks);
  for (const std::string& remark : *remarks) {
    spdlog::warn("leaderboard: {}", remark);
  }
  if (laps->empty()) {
    spdlog::info("leaderboard: {} has been taken in", printable(path_.string()));
    return end();
  }
  last_trace_ = laps->back().trace;
  return {};
}

Status FileImport::end() {
  file_.reset();
  is_due_ = false;
  return {};
}

Status FileImport::give_up(const Error& cause) {
  spdlog::error("leaderboard: {} is not taken in: {}", printable(path_.string()),
                printable(cause.message));
  is_given_up_ = true;
  return end();
}

}  // namespace chicane
