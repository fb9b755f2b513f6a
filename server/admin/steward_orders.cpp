// The stewards' orders. Each decision goes into its room's ledger, and every table follows from
// that.
#include "server/admin/orders.hpp"
#include "shared/base/format.hpp"
#include "shared/race/session_clock.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

struct RoomDecision {
  std::string room;
  Decision decision;
};

Result<RoomDecision> decide_live(AdminContext& server, const RegisteredRoom& room,
                                 const Ruling& ruling, const std::string& session_id) {
  const Result<Decision> decision =
      ask_room<Decision>(server, room, [ruling, session_id](Room& live, Instant /*now*/) {
        const bool has_ended = !session_id.empty() && live.view().session_id != session_id;
        return has_ended ? fail("the session has just ended; try again") : live.decide(ruling);
      });
  CHICANE_TRY(decision);
  return RoomDecision{room.settings().name, *decision};
}

Result<RoomDecision> decide_by_id(AdminContext& server, const AdminOrder& order,
                                  const Ruling& ruling) {
  const Result<StoredResults> stored = read_stored(server, order.result);
  if (!stored) {
    for (const auto list = server.rooms.list(); const RegisteredRoom& room : list->rooms) {
      if (room.status->get()->view.session_id == order.result) {
        return decide_live(server, room, ruling, order.result);
      }
    }
    return stored.error();
  }
  if (stored->results.time_trial) {
    return trial_has_no_stewards();
  }
  if (!order.room.empty() && order.room != stored->origin.room) {
    return fail("that session was run in the room {}", excerpt(stored->origin.room));
  }
  const Results results =
      amended(stored->results, server.league.current_view()->decisions_on(order.result));
  std::vector<Placing> placings;
  placings.reserve(results.classification.size());
  for (const auto& [driver, standing] : results.classification) {
    placings.push_back({driver, standing});
  }
  const Result<Decision> decision = draft_decision(ruling, order.result, placings);
  CHICANE_TRY(decision);
  return RoomDecision{stored->origin.room, *decision};
}

/// When it answers, the stored results show the decision.
Result<Json> publish(AdminContext& server, const RoomDecision& draft) {
  const Result<Statement> recorded = server.league.record(draft.room, draft.decision);
  if (!recorded) {
    return within(draft.decision.event
                      ? "the penalty is in the frames, but its reason is not on record"
                      : "nothing was decided",
                  recorded.error());
  }
  const auto& decision = std::get<Decision>(*recorded);
  const Result<Status> amendment = await_answer<Status>(
      [&](const auto& answer) { server.archive.amend(decision.session_id, answer); });
  const Status status = amendment ? *amendment : amendment.error();
  Json done = logged(fmt::format(
      "{}: {}; that is decision {}{}", draft.room, describe(decision), decision.number,
      status ? "" : ". The stored results do not show it yet: " + status.error().message));
  done.update({{"room", draft.room}, {"decision", decision.number}, {"id", decision.session_id}});
  return done;
}

Result<Json> decide(AdminContext& server, const AdminOrder& order, DecisionKind kind) {
  const Ruling ruling{kind, order.subject, order.penalty_us, order.reason};
  Result<RoomDecision> draft = Error{};
  if (order.result.empty()) {
    const Result<RegisteredRoom> room = room_of(server, order);
    draft = room ? decide_live(server, *room, ruling, {}) : room.error();
  } else {
    draft = decide_by_id(server, order, ruling);
  }
  return draft ? publish(server, *draft) : draft.error();
}

/// In the order's room and session, as far as it names them. The oldest of a room comes first.
std::vector<RoomDecision> decisions_in(const LeagueView& league, const AdminOrder& order) {
  std::vector<RoomDecision> found;
  for (const auto& [room, stored] : league.ledgers) {
    for (const auto& [id, decisions] : stored->ledger.decisions()) {
      for (const Decision& decision : decisions) {
        if ((order.room.empty() || order.room == room) &&
            (order.result.empty() || order.result == id)) {
          found.push_back({room, decision});
        }
      }
    }
  }
  std::ranges::sort(found, {}, [](auto& one) { return std::tie(one.room, one.decision.number); });
  return found;
}

}  // namespace

Result<Json> order::penalise(AdminContext& server, const AdminOrder& order) {
  return decide(server, order, DecisionKind::penalty);
}

Result<Json> order::disqualify(AdminContext& server, const AdminOrder& order) {
  return decide(server, order, DecisionKind::disqualification);
}

Result<Json> order::withdraw(AdminContext& server, const AdminOrder& order) {
  const std::shared_ptr<const LeagueView> league = server.league.current_view();
  std::vector<RoomDecision> found = decisions_in(*league, order);
  std::erase_if(found,
                [&](const RoomDecision& one) { return one.decision.number != order.number; });
  if (found.size() != 1) {
    return found.empty() ? fail("there is no decision {}; 'decisions' lists them", order.number)
                         : fail("several rooms have a decision {}; name a room", order.number);
  }
  const auto& [room, earlier] = found.front();
  if (earlier.kind == DecisionKind::withdrawal) {
    return fail("decision {} is a withdrawal; to undo it, decide afresh", order.number);
  }
  if (is_withdrawn(earlier, league->decisions_on(earlier.session_id))) {
    return fail("decision {} has been withdrawn already", order.number);
  }
  return publish(server, {room,
                          {.kind = DecisionKind::withdrawal,
                           .session_id = earlier.session_id,
                           .key = earlier.key,
                           .name = earlier.name,
                           .withdraws = earlier.number,
                           .reason = order.reason}});
}

Result<Json> order::list_decisions(AdminContext& server, const AdminOrder& order) {
  const std::shared_ptr<const LeagueView> league = server.league.current_view();
  Json rows = Json::array();
  for (const auto& [room, decision] : decisions_in(*league, order)) {
    const bool is_penalty = decision.kind == DecisionKind::penalty;
    rows.push_back(
        {{"room", room},
         {"decision", decision.number},
         {"id", decision.session_id},
         {"kind", decision_kind_names[static_cast<std::size_t>(decision.kind)]},
         {"name", decision.name},
         {"key", decision.key},
         {"penalty_s", is_penalty ? Json(to_seconds(decision.penalty_us)) : Json()},
         {"withdraws", decision.withdraws > 0 ? Json(decision.withdraws) : Json()},
         {"withdrawn", is_withdrawn(decision, league->decisions_on(decision.session_id))},
         {"decided_utc", decision.decided_utc},
         {"reason", decision.reason}});
  }
  return Json{{"decisions", std::move(rows)}};
}

Result<Json> order::list_reports(AdminContext& server, const AdminOrder& order) {
  Json rows = Json::array();
  for (const auto inbox = server.inbox.current_contents();
       const IncidentReport& report : inbox->reports) {
    if (order.room.empty() || order.room == report.room) {
      rows.push_back({{"report", report.number},
                      {"room", report.room},
                      {"id", report.session_id},
                      {"name", report.name},
                      {"key", report.key},
                      {"tick", report.tick},
                      {"time_s", to_seconds(session_time_at(report.tick))},
                      {"received_utc", report.received_utc},
                      {"text", report.text}});
    }
  }
  return Json{{"reports", std::move(rows)}};
}

Result<Json> order::close_report(AdminContext& server, const AdminOrder& order) {
  CHICANE_TRY(server.inbox.close_report(order.number));
  return logged(fmt::format("closed report {}", order.number));
}

}  // namespace chicane
