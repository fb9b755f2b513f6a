#include "server/fleet/directory_cache.hpp"

#include <algorithm>

#include "server/base/take_all.hpp"

namespace chicane {

bool DirectoryCache::ask(const std::string& topic, Instant now, Reader reader) {
  std::unique_lock lock(mutex_);
  if (const auto known = readings_.find(topic);
      known != readings_.end() && now < known->second.at + freshness) {
    const DirectoryReading reading = known->second;
    lock.unlock();
    reader(reading);
    return false;
  }
  const auto [entry, is_new] = pending_.try_emplace(topic, Pending{now});
  if (!is_away_ && waiting_ < max_waiting && now < entry->second.since + patience) {
    entry->second.readers.push_back(std::move(reader));
    ++waiting_;
  } else {
    lock.unlock();
    answer(topic, {std::move(reader)}, true);
  }
  return is_new;
}

void DirectoryCache::finish(const std::string& topic, Instant begun,
                            std::optional<DirectoryRows> rows) {
  std::unique_lock lock(mutex_);
  const std::vector<Reader> readers = take_all(pending_[topic].readers);
  pending_.erase(topic);
  waiting_ -= readers.size();
  const bool has_failed = !rows;
  if (rows && rows->rooms.empty() && rows->servers.empty()) {
    readings_.erase(topic);
  } else if (rows) {
    readings_[topic] = {std::make_shared<DirectoryRows>(*std::move(rows)), begun};
  }
  if (readings_.size() > max_topics) {
    readings_.erase(
        std::ranges::min_element(readings_, {}, [](const auto& entry) { return entry.second.at; }));
  }
  lock.unlock();
  answer(topic, readers, has_failed);
}

void DirectoryCache::update(Instant now) {
  std::map<std::string, std::vector<Reader>> overdue;
  std::unique_lock lock(mutex_);
  for (auto& [topic, pending] : pending_) {
    if (!pending.readers.empty() && (is_away_ || now >= pending.since + patience)) {
      waiting_ -= pending.readers.size();
      overdue[topic] = take_all(pending.readers);
    }
  }
  lock.unlock();
  for (const auto& [topic, readers] : overdue) {
    answer(topic, readers, true);
  }
}

void DirectoryCache::set_away(bool is_away) {
  const std::lock_guard lock(mutex_);
  is_away_ = is_away;
}

DirectoryReading DirectoryCache::recall(
    const std::function<bool(const DirectoryRows&)>& test) const {
  const std::lock_guard lock(mutex_);
  DirectoryReading latest;
  for (const auto& [topic, reading] : readings_) {
    if (reading.at > latest.at && test(*reading.rows)) {
      latest = reading;
    }
  }
  return latest;
}

DirectoryReading DirectoryCache::last(const std::string& topic) const {
  const std::lock_guard lock(mutex_);
  const auto known = readings_.find(topic);
  return known == readings_.end() ? DirectoryReading() : known->second;
}

void DirectoryCache::answer(const std::string& topic, const std::vector<Reader>& readers,
                            bool is_stale) const {
  DirectoryReading reading = last(topic);
  reading.is_stale = is_stale;
  for (const Reader& reader : readers) {
    reader(reading);
  }
}

}  // namespace chicane
