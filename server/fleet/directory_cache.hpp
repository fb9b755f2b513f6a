// What has been read of the directory, and who waits for a read. It does no I/O, and is for any
// thread. It calls nobody while it holds its lock.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "server/database/directory_rows.hpp"
#include "shared/net/transport.hpp"

namespace chicane {

struct DirectoryReading {
  /// Never null.
  std::shared_ptr<const DirectoryRows> rows = std::make_shared<DirectoryRows>();
  /// When the read began.
  Instant at = Instant::min();
  /// The database has not answered, and this is the last that it said.
  bool is_stale = false;
};

class DirectoryCache {
 public:
  using Reader = std::function<void(const DirectoryReading&)>;

  /// A reading serves for this long. One that found nothing is not kept, so a new room is found at
  /// once.
  static constexpr std::chrono::seconds freshness{1};
  /// Nobody waits longer for the database.
  static constexpr std::chrono::seconds patience{2};
  static constexpr std::size_t max_waiting = 4096;
  static constexpr std::size_t max_topics = 10'000;

  /// `topic` names a query. The reader is called once, now or later. True if the caller must have
  /// the query run, and then call `finish`.
  bool ask(const std::string& topic, Instant now, Reader reader);
  /// With no rows if the query failed.
  void finish(const std::string& topic, Instant begun, std::optional<DirectoryRows> rows);
  /// Answers those whose patience is over.
  void update(Instant now);

  /// While the database is away, nobody waits for it.
  void set_away(bool is_away);
  /// The latest reading that passes the test, which must be quick.
  DirectoryReading recall(const std::function<bool(const DirectoryRows&)>& test) const;

 private:
  struct Pending {
    Instant since{};
    std::vector<Reader> readers;
  };

  DirectoryReading last(const std::string& topic) const;
  void answer(const std::string& topic, const std::vector<Reader>& readers, bool is_stale) const;

  mutable std::mutex mutex_;
  std::map<std::string, DirectoryReading> readings_;
  std::map<std::string, Pending> pending_;
  std::size_t waiting_ = 0;
  bool is_away_ = false;
};

}  // namespace chicane
