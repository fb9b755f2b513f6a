// Shares a server's league and inbox with the other servers on a PostgreSQL. It has one connection,
// and a thread that polls once a second. docs/ledger.md has the rules.
#pragma once

#include "server/base/deliveries.hpp"
#include "server/database/shared_database.hpp"
#include "server/league/league_mirror.hpp"
#include "server/league/season_leases.hpp"

namespace chicane {

struct LeagueParts {
  League& league;
  Inbox& inbox;
  LeagueListener& listener;
  const RoomRegistry& rooms;
};

class SharedLeague final : public Upstream {
 public:
  /// Null without a database. If that `is_up`, it catches up first, and fails if the folder and the
  /// database cannot be brought level. The parts outlive it, and take no more work once it goes.
  static Result<std::unique_ptr<SharedLeague>> open(const std::optional<SharedDatabase>& database,
                                                    bool is_up, const LeagueParts& parts,
                                                    Deliveries& deliveries);

  SharedLeague(const SharedDatabase& database, const LeagueParts& parts);
  /// Delivers what is left, and releases the leases.
  ~SharedLeague() override;

  void exchange(const std::function<void()>& change) override;
  void catch_up() override;

 private:
  using Clock = std::chrono::steady_clock;

  std::unique_lock<std::timed_mutex> await_connection();
  void poll();
  bool transact(SqlAccess access, const std::function<Status(Transaction&)>& work);
  Result<LeagueChanges> pull(Transaction& sql);
  bool read();
  void write(const std::function<void()>& change);
  LeaseRows write_once(const std::function<void()>& change);
  LeaseRows due_leases(const LeagueView& league, const LeagueChanges& changes);
  void set_leases(const HeldLeases& leases, const std::set<std::string>& hosted);
  void take_over(const LeaseRows& claimed);

  LeagueParts parts_;
  std::string server_id_;
  std::atomic<bool> is_up_ = false;

  std::timed_mutex mutex_;
  Store store_;
  LeagueMirror mirror_;
  Clock::time_point up_since_;
  /// Why the last transaction failed, if the database itself was in order.
  Status refusal_;
  std::string last_error_;
  std::shared_ptr<const LeagueConfig> config_;
  std::int64_t config_read_us_ = 0;  // On the database's clock.
  bool is_stopping_ = false;

  std::optional<Worker> worker_;
};

}  // namespace chicane
