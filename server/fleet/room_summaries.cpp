#include "server/fleet/room_summaries.hpp"

#include <algorithm>

#include "shared/cli/output.hpp"
#include "shared/io/network.hpp"
#include "shared/net/room_name.hpp"

namespace chicane {
namespace {

/// Only the whole list tells which rooms have gone, and nobody need ask for that.
constexpr std::size_t max_kept_summaries = 10'000;

}  // namespace

void RoomSummaries::read(std::vector<std::string> names,
                         std::function<void(std::vector<RoomSummary>)> then) {
  std::vector<RoomSummary> summaries = known(names);
  const Instant fresh_since = Network::now() - DirectoryCache::freshness;
  if (std::ranges::all_of(summaries, [&](const auto& one) { return one.read_at > fresh_since; })) {
    then(std::move(summaries));
    return;
  }
  const std::string wanted = fmt::to_string(fmt::join(names, ","));
  // They are kept here, room by room, so the query leaves nothing for the directory to keep.
  const auto query = [this, wanted](Transaction& sql, const LiveServers& /*live*/) {
    const Instant begun = Network::now();
    remember(read_summaries(sql, wanted), begun);
    return DirectoryRows();
  };
  directory_->read("summaries " + wanted, query,
                   [this, names = std::move(names), then = std::move(then)](
                       const DirectoryReading& /*nothing*/) { then(known(names)); });
}

std::vector<RoomSummary> RoomSummaries::known(const std::vector<std::string>& names) const {
  std::vector<RoomSummary> summaries;
  summaries.reserve(names.size());
  const std::lock_guard lock(mutex_);
  for (const std::string& name : names) {
    const auto found = summaries_.find(name);
    summaries.push_back(found == summaries_.end() ? RoomSummary() : found->second);
  }
  return summaries;
}

void RoomSummaries::remember(const DirectoryRows& rows, Instant begun) {
  for (const DirectoryRoom& room : rows.rooms) {
    auto json = std::make_shared<const Json>(Json::parse(room.summary, nullptr, false));
    if (json->is_object()) {
      const std::lock_guard lock(mutex_);
      summaries_[RoomName{room.name, room.server}.text()] = {std::move(json), room.locked, begun};
      if (summaries_.size() > max_kept_summaries) {
        summaries_.erase(std::ranges::min_element(
            summaries_, {}, [](const auto& entry) { return entry.second.read_at; }));
      }
    }
  }
}

void RoomSummaries::keep_only(const std::shared_ptr<const DirectoryRows>& all) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(kept_, all) == all) {
    return;
  }
  std::map<std::string, RoomSummary> kept;
  for (const DirectoryRoom& room : all->rooms) {
    kept.insert(summaries_.extract(RoomName{room.name, room.server}.text()));
  }
  summaries_ = std::move(kept);
}

std::vector<std::string> RoomSummaries::with_content(const std::string& id) const {
  const auto has_it = [&](const Json& room, const char* kind) {
    const auto is_it = [&](const Json& file) {
      return file.contains("id") && file["id"] == Json(id);
    };
    return room.contains(kind) && std::any_of(room[kind].begin(), room[kind].end(), is_it);
  };
  std::vector<std::string> names;
  const std::lock_guard lock(mutex_);
  for (const auto& [name, summary] : summaries_) {
    if (has_it(*summary.json, "tracks") || has_it(*summary.json, "cars")) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace chicane
