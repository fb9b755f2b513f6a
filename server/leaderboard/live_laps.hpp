// The way of a lap that this server simulated. One thread signs it and puts it in the spool, where
// it is safe. Another takes it from there, re-simulates it and stores it, so that a database that
// hangs holds up nothing but itself.
#pragma once

#include <atomic>
#include <list>
#include <map>

#include "server/base/worker.hpp"
#include "server/database/store.hpp"
#include "server/leaderboard/database_health.hpp"
#include "server/leaderboard/leaderboard.hpp"
#include "server/leaderboard/spool.hpp"

namespace chicane {

class LiveLaps {
 public:
  /// It first delivers what an earlier run left in the spool. The references outlive it.
  LiveLaps(std::filesystem::path spool, Store store, Metrics& metrics, DatabaseHealth& health);
  /// Stops the spooler first, since it gives the writer work.
  ~LiveLaps();

  void submit(LiveLap lap, Leaderboard::OnSafe on_safe);

  /// From any thread. For a moment it may count a lap twice, but it never misses one.
  std::size_t undelivered() const;

  /// Runs `work` after the laps that are still in the spool. False if too much is waiting.
  bool after_spool(std::function<void(Store&)> work);

 private:
  struct SignedLap {
    Bytes file;
    Digest id{};
    Microseconds entered_us = 0;
    std::string lock;
  };

  void secure(const LiveLap& lap, Microseconds entered_us, const Leaderboard::OnSafe& on_safe);
  Status spool(const SignedLap& lap) const;

  // On the writer's thread.
  void make_round();
  Status rescue(const SignedLap& lap);
  void hold(SignedLap lap, const Leaderboard::OnSafe& on_safe);
  void retry_held();
  void deliver_spool();
  void count_waiting(std::size_t laps);
  Status deliver(const SpooledLap& spooled);
  Result<ProvedLap> prove(Bytes file, Microseconds entered_us,
                          const std::optional<std::string>& lock);
  Status store(const ProvedLap& lap);

  std::filesystem::path spool_;
  Store store_;
  Metrics* metrics_;
  DatabaseHealth* health_;
  /// Those that neither the disk nor the database would take.
  std::list<SignedLap> held_;
  std::map<std::filesystem::path, std::uint64_t> failures_;  // Of files in the spool.
  std::chrono::steady_clock::time_point next_check_;
  /// Submitted, and not yet counted in `waiting_`; and how many of those have been put somewhere.
  std::atomic<std::size_t> arriving_ = 0;
  std::atomic<std::size_t> arrived_ = 0;
  std::atomic<std::size_t> waiting_ = 0;
  Worker::Allowance to_spool_;
  Worker::Allowance to_store_;
  std::optional<Worker> writer_;
  std::optional<Worker> spooler_{std::in_place};
};

}  // namespace chicane
