#include "server/app/shared_access.hpp"

namespace chicane {
namespace {

/// So that the first visitors find the locks and bans known, unless there are very many.
constexpr std::chrono::seconds first_copy_limit{2};

}  // namespace

Result<std::unique_ptr<AccessMirror>> share_access(const ServerConfig& config,
                                                   const AccessParts& parts) {
  if (config.database.empty()) {
    return std::unique_ptr<AccessMirror>();
  }
  // --deliver may not have been told the server's file of bans.
  const Result<SharedBans*> bans = parts.bans.share(
      config.data, config.deliver ? MissingLine::means_nothing : MissingLine::lifts);
  CHICANE_TRY(bans);
  Leaderboard& leaderboard = parts.leaderboard;
  parts.deliveries.add("bans", std::bind_front(&SharedBans::undelivered_count, *bans));
  // What a room stored opens for nobody until the database has its lock.
  parts.deliveries.add("lists of locks", [enrolment = leaderboard.database().enrolment] {
    return enrolment->enrolled() == enrolment->hosted() ? 0 : 1;
  });
  parts.deliveries.add("laps", std::bind_front(&Leaderboard::undelivered_laps, &leaderboard));
  parts.deliveries.add("leaderboards",
                       [&leaderboard] { return leaderboard.is_importing() ? 1 : 0; });
  parts.deliveries.add_given_up(
      "leaderboards", [&leaderboard] { return leaderboard.has_given_up_import() ? 1 : 0; });
  parts.members.wait_for_new_locks(std::bind_front(&HttpServer::run_later, &parts.http));
  auto mirror = std::make_unique<AccessMirror>(leaderboard.database(), parts.locks, **bans);
  if (leaderboard.is_database_up()) {
    mirror->await_first_round(first_copy_limit);
  }
  return mirror;
}

}  // namespace chicane
