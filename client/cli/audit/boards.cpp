#include "client/cli/audit/boards.hpp"

#include <map>
#include <set>
#include <tuple>

#include "client/cli/lap_claims.hpp"
#include "shared/crypto/keys.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

struct BoardRows {
  std::vector<ListedEntry> entries;
  std::int64_t total = 0;

  bool operator==(const BoardRows&) const = default;
};

BoardRows fetch_rows(ServerApi& server, const ListedBoard& board) {
  BoardRows rows;
  for (bool has_more = true; has_more;) {
    require_bounded(rows.entries.size(), "a board");
    ListedPage page =
        fetch_page(server, {}, board, static_cast<int>(rows.entries.size()), rows_per_page);
    std::ranges::move(page.entries, std::back_inserter(rows.entries));
    rows.total = page.total;
    has_more = !page.entries.empty() && std::ssize(rows.entries) < rows.total;
  }
  return rows;
}

/// docs/leaderboard.md has the rules. Which of two equal laps came first is the server's word.
auto merit_of(const ListedEntry& entry) {
  return std::tuple(entry.bot, entry.provenance != "witnessed", entry.touched_wall, entry.lap_s);
}

Differences misplaced_rows(const BoardRows& rows) {
  Differences found;
  add_differences(found, "total", rows.total, rows.entries.size());
  std::map<std::string, std::set<std::string>> drivers;  // Of each ranking, so far.
  const ListedEntry* above = nullptr;
  for (const ListedEntry& entry : rows.entries) {
    const std::string place = fmt::format("{} among {}", excerpt(entry.name), entry.ranking());
    std::set<std::string>& ranked = drivers[entry.ranking()];
    if (!ranked.insert(entry.key).second) {
      found.push_back(fmt::format("{} is listed twice; expected only the best lap", place));
    }
    add_differences(found, "the rank of " + place, entry.rank ? Json(*entry.rank) : Json(),
                    ranked.size());
    if (above != nullptr && merit_of(entry) < merit_of(*above)) {
      found.push_back(fmt::format("{}, with {} s, is below {}, with {} s; expected it above", place,
                                  entry.lap_s, excerpt(above->name), above->lap_s));
    }
    above = &entry;
  }
  return found;
}

/// A lap that arrives between two pages shifts the rows, so faults count only if they stay.
BoardRows fetch_steady_rows(ServerApi& server, const ListedBoard& board) {
  BoardRows rows = fetch_rows(server, board);
  for (int fetches = 0; !misplaced_rows(rows).empty(); ++fetches) {
    if (fetches == max_refetches) {
      give_up(fail("{} changes too fast to be read whole; try again later", board.title()));
    }
    const BoardRows before = std::exchange(rows, fetch_rows(server, board));
    if (rows == before) {
      break;
    }
  }
  return rows;
}

VerifyPolicy lap_policy(const AuditContext& context) {
  VerifyPolicy policy{.trusted = context.witnesses()};
  std::ranges::copy(context.signers, std::back_inserter(policy.trusted));
  return policy;
}

Differences lap_differences(const AuditContext& context, const ListedLap& listed,
                            const Verdict& verdict) {
  const Result<std::vector<FalseClaim>> claims = false_claims(listed, verdict);
  const std::string place = fmt::format("the lap of {}", excerpt(listed.entry.name));
  if (!claims) {
    return {fmt::format("{}: its ghost: {}", place, claims.error().message)};
  }
  Differences found;
  for (const FalseClaim& claim : *claims) {
    add_differences(found, fmt::format("{}, {}", place, claim.subject), claim.listed, claim.proved);
  }
  const ReplayHeader& header = verdict.replay->header;
  const Status signed_here = context.check_own_signer(header.signer);
  const bool is_witnessed = listed.entry.provenance == "witnessed";
  if (!verdict.driver_proved() || (is_witnessed && !verdict.signer_trusted)) {
    found.push_back(fmt::format("{}: its ghost: {}", place, signed_here.error().message));
  } else if (signed_here && header.live) {
    add_differences(found, place + ", provenance", listed.entry.provenance, "witnessed");
  }
  return found;
}

void check_lap(const AuditContext& context, const ListedLap& listed, const VerifyPolicy& policy) {
  const std::string& id = listed.entry.ghost_id;
  Finding finding{"lap", id};
  const Result<Fetched> answer =
      context.server.get({.segments = {"ghosts", id}}, {.max_bytes = max_ghost_bytes});
  if (!answer || answer->status != 404) {
    require(check_answer(answer));
    finding.differences =
        lap_differences(context, listed, verify(memory_source(answer->body), policy));
  } else if (const BoardRows now = fetch_rows(context.server, listed.board);
             std::ranges::count(now.entries, id, &ListedEntry::ghost_id) > 0) {
    finding.differences.push_back(
        fmt::format("the lap of {} is listed, but has no ghost", excerpt(listed.entry.name)));
  } else {
    finding.unchecked = "it was removed during the audit";
  }
  context.report.add(finding);
}

}  // namespace

void check_boards(const AuditContext& context) {
  const VerifyPolicy policy = lap_policy(context);
  for (const ListedBoard& board : fetch_boards(context.server, {})) {
    const BoardRows rows = fetch_steady_rows(context.server, board);
    context.report.add({"board", board.title(), misplaced_rows(rows)});
    context.report.begin_stage(
        fmt::format("laps on {} in {}", excerpt(board.track), excerpt(board.car)),
        rows.entries.size());
    for (const ListedEntry& entry : rows.entries) {
      context.report.step();
      check_lap(context, {board, entry}, policy);
    }
  }
}

}  // namespace chicane
