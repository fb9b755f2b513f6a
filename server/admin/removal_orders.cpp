// Orders that take laps and sessions away.
#include "server/admin/orders.hpp"
#include "shared/base/format.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

using LapRemoval = void (Leaderboard::*)(const std::string&,
                                         const Leaderboard::OnAnswer<RemovedLaps>&);

Result<std::string> ghost_id_in(const AdminOrder& order) {
  if (!parse_public_key(lower_case(order.subject))) {
    return fail(
        "the id is {}; expected a ghost_id of 64 hex digits, as 'chicane leaderboard --json' lists "
        "them",
        excerpt(order.subject));
  }
  return lower_case(order.subject);
}

Result<RemovedLaps> await_removal(AdminContext& server, LapRemoval removal,
                                  const std::string& subject) {
  Result<RemovedLaps> removed = await_answer<RemovedLaps>(
      [&](const auto& answer) { (server.leaderboard.*removal)(subject, answer); });
  CHICANE_TRY(removed);
  const std::shared_ptr<const RoomList> list = server.rooms.list();
  for (const RegisteredRoom& room : list->rooms) {
    server.rooms.post(room.id, [driver = removed->driver](HostedRoom& hosted, Instant /*now*/) {
      hosted.use().forget_best_laps(driver);
    });
  }
  return removed;
}

}  // namespace

Result<Json> order::remove_laps(AdminContext& server, const AdminOrder& order) {
  const Result<PublicKey> key = key_named(server, order);
  CHICANE_TRY(key);
  const Result<RemovedLaps> laps =
      await_removal(server, &Leaderboard::remove_driver, format_hex(*key));
  CHICANE_TRY(laps);
  if (laps->count == 0) {
    return fail("{} has no lap on the leaderboard", excerpt(order.subject));
  }
  return logged(fmt::format("removed the laps of {}: {}; the key is {}", order.subject, laps->count,
                            format_hex(laps->driver)));
}

Result<Json> order::remove_lap(AdminContext& server, const AdminOrder& order) {
  const Result<std::string> id = ghost_id_in(order);
  const Result<RemovedLaps> laps =
      id ? await_removal(server, &Leaderboard::remove_lap, *id) : id.error();
  CHICANE_TRY(laps);
  if (laps->count == 0) {
    return fail("there is no lap {} on any board", *id);
  }
  return logged(fmt::format("removed the lap {}; its key is {}", *id, format_hex(laps->driver)));
}

Result<Json> order::readmit_lap(AdminContext& server, const AdminOrder& order) {
  const Result<std::string> id = ghost_id_in(order);
  const auto readmit = [&](const auto& answer) { server.leaderboard.readmit_lap(*id, answer); };
  const Result<bool> was_removed = id ? await_answer<bool>(readmit) : id.error();
  CHICANE_TRY(was_removed);
  if (!*was_removed) {
    return fail("no lap {} has been removed", *id);
  }
  return logged(fmt::format("the lap {} may be uploaded again", *id));
}

Result<Json> order::remove_result(AdminContext& server, const AdminOrder& order) {
  return await_answer<Json>([&](const auto& answer) {
    const auto on_done = [answer, id = order.subject](const Status& removed) {
      answer(removed ? Result<Json>(logged("removed the session " + id)) : removed.error());
    };
    if (!server.archive.remove(order.subject, on_done)) {
      answer(fail("the archive is busy; try again in a moment"));
    }
  });
}

}  // namespace chicane
