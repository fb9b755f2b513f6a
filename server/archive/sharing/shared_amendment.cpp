#include "server/archive/sharing/shared_amendment.hpp"

#include <algorithm>

#include "server/archive/results_folder.hpp"
#include "server/archive/sharing/fingerprint.hpp"
#include "server/archive/sharing/session_pieces.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

std::string digest_of_decisions(std::span<const Decision> decisions) {
  std::string text;
  for (const Decision& decision : decisions) {
    text += fmt::format("{} {} {}\n", decision.number, decision.decided_utc, decision.key);
  }
  return short_digest(bytes_of(text));
}

/// A ledger names a session by the id that it had in its folder. Of two that had the same, a
/// decision is about the one in which its driver took part.
std::vector<Decision> decisions_on_namesake(Transaction& sql, const std::string& id,
                                            const std::string& first_id,
                                            const DecisionsOn& decisions_on) {
  std::vector<Decision> decisions = decisions_on(first_id);
  std::erase_if(decisions, [&](const Decision& decision) {
    return !sql.text("SELECT 1 FROM session_drivers WHERE session = $1 AND driver = $2",
                     {id, decision.key});
  });
  if (id != first_id) {
    std::ranges::move(decisions_on(id), std::back_inserter(decisions));
  }
  return decisions;
}

/// The edition before stays, for the downloads that have begun.
Status write_edition(Transaction& sql, const std::string& id, FileSizes sizes, std::int64_t edition,
                     const std::vector<Decision>& decisions) {
  const std::string last = shared_edition(edition - 1);
  const std::string facts_name = last + facts_file_name(sizes.contains(last + unamended_file));
  const Result<StoredResults> facts = parse_results(select_whole_file(sql, id, facts_name));
  CHICANE_TRY(within("the results of " + id, facts));
  delete_pieces(sql, id, shared_edition(edition - 2));
  std::erase_if(sizes, [&](const auto& file) { return file.first.starts_with(last); });
  const auto insert = [&](const std::string& name, const std::string& text) {
    const std::string file = shared_edition(edition) + name;
    insert_pieces(sql, id, file, unwrapped_source({text.begin(), text.end()}));
    sizes[file] = text.size();
    if (name == summary_file) {
      sql.run("UPDATE sessions SET summary = $2 WHERE id = $1", {id, bytes_of(text)});
    }
    return Status();
  };
  CHICANE_TRY(render_results(*facts, decisions, insert));
  sql.run(R"(UPDATE sessions SET files = $2, edition = $3, decisions = $4, decisions_digest = $5
             WHERE id = $1)",
          {id, file_sizes_json(sizes), edition, std::int64_t{std::ssize(decisions)},
           digest_of_decisions(decisions)});
  return {};
}

Status amend_row(Transaction& sql, const std::string& id, const std::vector<Decision>& decisions) {
  if (decisions.empty()) {
    return {};
  }
  // PostgreSQL checks the conditions again after a wait for the lock.
  const SqlRows behind = sql.run(
      R"(SELECT files, edition FROM sessions
         WHERE id = $1 AND has_results = 1 AND decisions <= $2 AND decisions_digest <> $3
         FOR UPDATE)",
      {id, std::int64_t{std::ssize(decisions)}, digest_of_decisions(decisions)});
  return behind.empty() ? Status()
                        : write_edition(sql, id, parse_file_sizes(behind[0][0]),
                                        sql_number(behind[0][1]) + 1, decisions);
}

}  // namespace

Status amend_shared_results(Transaction& sql, const std::string& id,
                            const DecisionsOn& decisions_on) {
  Status status;
  for (const SqlRow& row : sql.run(R"(SELECT id, first_id FROM sessions
                                      WHERE id = $1 OR (first_id <> '' AND first_id = $1)
                                      ORDER BY id)",
                                   {id})) {
    const std::string& first_id = row[1];
    const Status done =
        amend_row(sql, row[0],
                  first_id.empty() ? decisions_on(id)
                                   : decisions_on_namesake(sql, row[0], first_id, decisions_on));
    status = status ? done : status;
  }
  return status;
}

}  // namespace chicane
