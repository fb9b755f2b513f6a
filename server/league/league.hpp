// The one writer of the rooms' ledgers. It puts seasons and decisions on record, and tells each
// room what its championship wants next. Any thread may call it.
#pragma once

#include <deque>
#include <mutex>

#include "server/base/published.hpp"
#include "server/base/worker.hpp"
#include "server/league/ledger_files.hpp"
#include "server/room/season_plan.hpp"

namespace chicane {

/// It points into a `LeagueView`.
struct FoundSeason {
  const Ledger* ledger = nullptr;
  const Season* season = nullptr;
  const ShownChampionship* shown = nullptr;
  /// It is in the config. One that is not stays on record, and runs no more.
  bool is_hosted = false;
};

struct LeagueView {
  Ledgers ledgers;
  /// For each room, the names of the championships that the config gives it.
  std::map<std::string, std::vector<std::string>> hosted;

  std::vector<FoundSeason> seasons() const;
  std::optional<FoundSeason> find(std::string_view championship) const;
  std::vector<Decision> decisions_on(const std::string& session_id) const;
};

/// It is called under the league's lock, and so must not block or call the league back.
class LeagueListener {
 public:
  virtual ~LeagueListener() = default;

  /// See `Room::follow`.
  virtual void planned(const std::string& room, const SeasonPlan& plan, bool is_answer) = 0;
  /// The ledger has the statement already.
  virtual void recorded(const StoredLedger& stored, const Statement& statement) = 0;
};

class League {
 public:
  /// The listener outlives it.
  League(std::filesystem::path data, const KeyPair& key, Ledgers ledgers, LeagueListener& listener);
  ~League();

  /// It never waits for the disk.
  std::shared_ptr<const LeagueView> view() const { return view_.get(); }
  const KeyPair& key() const { return key_; }

  // These wait for the disk.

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

 private:
  struct Waiting {
    std::string room;
    Statement statement;
  };

  Status append(const std::string& room, std::span<Statement> statements);
  void announce(const std::string& room, std::span<const Statement> statements, bool is_answer);
  void send_plan(const std::string& room, bool is_answer);
  void record_waiting(std::shared_ptr<void> held);
  void tend();

  std::filesystem::path data_;
  KeyPair key_;
  Published<LeagueView> view_;
  LeagueListener* listener_;

  std::mutex mutex_;
  std::map<std::string, SeasonPlan> plans_;  // As last sent.
  std::deque<Waiting> waiting_;
  std::string last_error_;

  Worker::Allowance from_rooms_;  // It has no limit, since a room waits for each answer.
  std::optional<Worker> worker_;
};

}  // namespace chicane
