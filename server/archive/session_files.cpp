#include "server/archive/session_files.hpp"

#include "server/archive/results_folder.hpp"
#include "shared/formats/replay/compression.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

/// The track and the cars come first in a replay, and take far less.
constexpr std::uint64_t max_scene_search_bytes = std::uint64_t{32} << 20U;

/// Adds pieces until `start` has this many bytes, or is the whole file.
Status fetch_start(const StoredFile& file, std::uint64_t wanted_bytes, Bytes& start) {
  while (start.size() < std::min(wanted_bytes, file.bytes)) {
    const Result<Bytes> piece = file.read_piece(start.size());
    CHICANE_TRY(piece);
    start.insert(start.end(), piece->begin(), piece->end());
  }
  return {};
}

std::optional<Scene> scene_if_open(const Result<Replay>& replay) {
  return replay ? std::optional(replay->scene) : std::nullopt;
}

}  // namespace

Result<Result<StoredResults>> SessionFiles::facts() const {
  const auto found = results.find(facts_file_name(results.contains(unamended_file)));
  if (found == results.end()) {
    return Result<StoredResults>(fail("the results have no results.json"));
  }
  const StoredFile& file = found->second;
  if (!file.path.empty()) {
    return read_facts(file.path.parent_path());
  }
  Bytes text;
  CHICANE_TRY(fetch_start(file, file.bytes, text));
  return parse_results(text);
}

Result<Result<StoredResults>> SessionFiles::classification() const {
  if (results.empty() || results.begin()->second.path.empty()) {
    return facts();
  }
  return read_classification(results.begin()->second.path.parent_path());
}

// A replay that is cut short still opens, so only its start is fetched.
Result<std::optional<Scene>> SessionFiles::scene() const {
  if (!replay || !replay->path.empty()) {
    return replay ? scene_if_open(open_replay_file(replay->path)) : std::nullopt;
  }
  Bytes start;
  std::optional<Scene> found;
  while (!found && start.size() < std::min(replay->bytes, max_scene_search_bytes)) {
    CHICANE_TRY(fetch_start(*replay, 2 * start.size() + 1, start));
    found = scene_if_open(open_replay(memory_source(start)));
  }
  return found;
}

}  // namespace chicane
