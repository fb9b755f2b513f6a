// The one writer of the ledgers in the data folder. It puts seasons and decisions on record, and
// tells each room what its championship wants next. Any thread may call it.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "server/base/published.hpp"
#include "server/base/worker.hpp"
#include "server/league/league_view.hpp"
#include "server/league/upstream.hpp"

namespace chicane {

/// It is called under the league's lock, and so must not block or call the league back. The ledger
/// always has the statement already.
class LeagueListener {
 public:
  virtual ~LeagueListener() = default;

  /// See `Room::follow`.
  virtual void planned(const std::string& room, const SeasonPlan& plan, bool is_answer) = 0;
  /// By this server.
  virtual void recorded(const StoredLedger& stored, const Statement& statement) = 0;
  /// Another server has made it, or it has another number now. `is_news` if the room may be told.
  virtual void merged(const Ledger& /*ledger*/, const Decision& /*decision*/, bool /*is_news*/) {}
  /// Whether `announced` would do anything.
  virtual bool has_audience(const std::string& /*championship*/) const { return false; }
  /// For the world outside. Of the servers that share a database, only one is told.
  virtual void announced(const Ledger& /*ledger*/, const Season& /*season*/,
                         const Statement& /*statement*/) {}
};

class League {
 public:
  /// The listener outlives it.
  League(std::filesystem::path data, const KeyPair& key, Ledgers ledgers, LeagueListener& listener,
         LeagueSharing sharing = {});
  ~League();

  /// It never waits for the disk.
  std::shared_ptr<const LeagueView> view() const { return view_.get(); }
  const KeyPair& key() const { return key_; }

  // These wait for the disk, and for a shared database while that is up.

  /// With all that other servers have put on record by now.
  std::shared_ptr<const LeagueView> current_view();
  /// Makes the championships of these rooms the hosted ones. A config that is at odds with the
  /// ledgers changes nothing.
  Status host(std::span<const RoomSettings> rooms, std::span<const Fixture> running = {});
  /// Gives the statement as it is on record.
  Result<Statement> record(const std::string& room, Statement statement);
  /// Afresh, for rooms that have just opened.
  void send_plans();

  /// For a room's own statements. It never waits, keeps their order, and tries until the disk takes
  /// them. It lets go of `held` after the first try.
  void record_later(std::string room, Statement statement, std::shared_ptr<void> held = {});
  /// How many of those are not on the disk yet.
  std::size_t unrecorded() const { return unrecorded_; }

  // For the `Upstream` alone.

  /// Before `host`. It calls `stop` before it goes.
  void share_with(Upstream& upstream);
  /// Records what is waiting. Nothing may be given to `record_later` afterwards.
  void stop() { worker_.reset(); }
  /// See `merge_ledger`.
  Status merge(const std::string& room, std::size_t skipped, std::span<const std::string> shared);
  void set_sharing(LeagueSharing sharing);
  /// Puts the config of a championship on record, just before its lease is set.
  Status apply_config(const std::string& championship);

 private:
  struct Waiting {
    std::string room;
    Statement statement;
  };

  Status host_here(std::span<const RoomSettings> rooms, std::span<const Fixture> running);
  Status store(StoredLedger next, std::size_t kept_lines);
  Status store_sharing(const std::string& next_room);
  Status append(const std::string& room, std::span<Statement> statements);
  void announce(const std::string& room, std::span<const Statement> statements, bool is_answer);
  void send_plan(const std::string& room, bool is_answer);
  bool is_overtaken(const Waiting& waiting) const;
  void record_waiting(std::shared_ptr<void> held);
  void tend();

  std::filesystem::path data_;
  KeyPair key_;
  Published<LeagueView> view_;
  LeagueListener* listener_;
  std::atomic<Upstream*> upstream_ = nullptr;
  std::atomic<std::size_t> unrecorded_ = 0;

  std::mutex mutex_;
  std::map<std::string, SeasonPlan> plans_;  // As last sent.
  LeagueSharing stored_sharing_;

  // The worker's.
  std::deque<Waiting> waiting_;
  std::string last_error_;

  Worker::Allowance from_rooms_;  // It has no limit, since a room waits for each answer.
  std::optional<Worker> worker_;
};

}  // namespace chicane
