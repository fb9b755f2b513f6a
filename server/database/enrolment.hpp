// Keeps the database told of a server: that it witnesses laps, which boards it offers, and its
// locks. In a shared database an enrolment lapses unless it is renewed, so a dead server's goes.
#pragma once

#include <functional>
#include <mutex>

#include "server/base/published.hpp"
#include "server/database/hosted_boards.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

inline constexpr std::chrono::seconds enrolment_life{30};

/// It writes nothing for a server that is alone and known already, so that one starts on a full
/// disk. `before` is what the server enrolled last, if anything. It gives what `enrol_locks` does.
std::vector<std::string> enrol_server(Transaction& sql, const HostedBoards& hosted,
                                      const HostedBoards* before, Microseconds now_us);

/// For a server that stops. False if it was not enrolled.
bool withdraw_server(Transaction& sql, const std::string& server_id);

/// Shared by all of a server's connections, so that one of them does the work.
class Enrolment {
 public:
  /// What the server offers just now. It gives another pointer whenever that has changed.
  using Source = std::function<std::shared_ptr<const HostedBoards>()>;

  explicit Enrolment(Source source) : source_(std::move(source)) {}

  std::shared_ptr<const HostedBoards> hosted() const { return source_(); }
  /// What the database has been told. Null at first.
  std::shared_ptr<const HostedBoards> enrolled() const { return state_.get()->enrolled; }

  /// These two make a transaction of their own, if there is anything to do. A new connection may
  /// have found a database that was restored, and so enrols all again.
  Status enrol_afresh(SqlConnection& connection);
  Status keep_up(SqlConnection& connection);

 private:
  using Clock = std::chrono::steady_clock;

  struct State {
    std::shared_ptr<const HostedBoards> enrolled;
    Clock::time_point renewal_due;
    std::vector<std::string> waiting_rooms;
  };

  Status enrol(SqlConnection& connection, const HostedBoards* before);
  Status renew(SqlConnection& connection, State state);

  Source source_;
  std::mutex writing_;
  Published<State> state_;
};

}  // namespace chicane
