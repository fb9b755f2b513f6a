#include "client/cli/audit/sessions.hpp"

#include "client/cli/audit/replays.hpp"
#include "shared/formats/league/session_round.hpp"
#include "shared/formats/results/results_text.hpp"

namespace chicane {
namespace {

/// Results whose every table is full stay below this.
constexpr std::size_t max_results_bytes = std::size_t{96} << 20U;

using CountedFixture = std::pair<Fixture, CountedSession>;

std::vector<CountedFixture> counted_in(const Ledger& ledger) {
  std::vector<CountedFixture> counted;
  for (const Season& season : ledger.seasons()) {
    for (std::uint32_t round = 1; round <= max_rounds; ++round) {
      for (const auto& [kind, session] : season.record_of(round).settled) {
        if (session) {
          counted.emplace_back(Fixture{season.rules.name, round, kind}, *session);
        }
      }
    }
  }
  return counted;
}

std::optional<CountedFixture> find_counted(const Ledger& ledger, const std::string& id) {
  for (CountedFixture& counted : counted_in(ledger)) {
    if (counted.second.id == id) {
      return std::move(counted);
    }
  }
  return std::nullopt;
}

/// A served table, with only these columns.
Json columns_of(const Json& results, const char* table, std::span<const std::string> columns) {
  Json rows = Json::array();
  for (const Json& row : results.value(table, Json::array())) {
    Json& kept = rows.emplace_back(Json::object());
    for (const std::string& column : columns) {
      if (row.contains(column)) {
        kept[column] = row[column];
      }
    }
  }
  return rows;
}

/// The results as far as a ledger's own copy of the classification gives them.
Results results_in(const Ledger& ledger, const CountedFixture& counted) {
  Results results{.cars = {{}}};
  for (const CountedDriver& row : ledger.classification_of(counted.second, counted.first.session)) {
    const Result<PublicKey> key = parse_public_key(row.key);
    results.classification.push_back({{row.name, key ? *key : PublicKey(), row.bot}, row.standing});
    results.classification.back().standing.entry =
        static_cast<std::uint32_t>(results.classification.size() - 1);
  }
  return results;
}

/// Without a replay, the ledger still proves the decisions, and the order in a session that counts.
void compare_with_ledger(Differences& found, const Json& served, const Ledger& ledger,
                         const std::string& id) {
  const std::optional<CountedFixture> counted = find_counted(ledger, id);
  Results known = counted ? results_in(ledger, *counted) : Results();
  known.decisions = ledger.decisions_on(id);
  const Json expected = Json::parse(results_json(known));
  const auto compare = [&](const char* table, const std::vector<std::string>& columns) {
    add_differences(found, table, columns_of(served, table, columns),
                    columns_of(expected, table, columns));
  };
  compare("decisions", {"name", "key", "decision", "kind", "penalty_s", "withdraws", "withdrawn",
                        "decided_utc", "reason"});
  if (counted) {
    compare("classification", {"position", "name", "key", "bot", "status", "laps", "total_s",
                               "penalty_s", "best_lap_s"});
  }
}

void compare_with_replay(Differences& found, const Json& served, Json summary,
                         const Results& results, const ResultsOrigin& origin) {
  add_differences(found, "", served, Json::parse(results_json(results, &origin)));
  summary.erase("has_replay");
  summary.erase("championship");
  summary.emplace("decisions", 0);  // The first release wrote no such field.
  add_differences(found, "its summary", summary,
                  Json::parse(results_summary_json(results, origin)));
}

void compare_round(Differences& found, const Json& summary, const Ledger& ledger,
                   const std::string& id) {
  Json expected;
  for (const Season& season : ledger.seasons()) {
    if (const auto round = SessionRound::find(ledger, season, id); round && expected.is_null()) {
      expected = round->summary_json();
    }
  }
  add_differences(found, "its summary", {{"championship", summary.value("championship", Json())}},
                  {{"championship", expected}});
}

Json counted_json(const Fixture& fixture, const CountedSession& session) {
  return statement_json(statement::Settle{fixture, session}).at("counted");
}

}  // namespace

SessionAudit::SessionAudit(const AuditContext& context, LedgerAudit& ledgers)
    : context_(&context), ledgers_(&ledgers) {
  fetch_list();
}

// The newest come first, so a new one only makes a row come twice.
void SessionAudit::fetch_list() {
  summaries_.clear();
  std::size_t offset = 0;
  const auto take_page = [&](const Json& page) {
    const std::size_t before = offset;
    for (const Json& summary : page.at("results")) {
      summaries_[summary.at("id").get<std::string>()] = summary;
      ++offset;
    }
    return offset > before && offset < page.at("total").get<std::size_t>();
  };
  for (bool has_more = true; has_more;) {
    require_bounded(offset, "the list of results");
    const UrlQuery query{{"offset", std::to_string(offset)},
                         {"limit", std::to_string(rows_per_page)}};
    has_more = require(read_answer(context_->server.get({{"results"}, query}), take_page));
  }
}

std::set<std::string> SessionAudit::rooms() const {
  std::set<std::string> rooms;
  for (const auto& [id, summary] : summaries_) {
    rooms.insert(text_in(summary, "room"));
  }
  rooms.erase("");
  return rooms;
}

// A replay does not name its room. So a ledger's word comes first, or a server could shed the
// decisions on a session by listing it under another room.
std::string SessionAudit::room_of(const std::string& id) const {
  for (const Ledger* ledger : ledgers_->sound()) {
    if (ledger->decisions().contains(id) || find_counted(*ledger, id)) {
      return ledger->room();
    }
  }
  return summaries_.contains(id) ? text_in(summaries_.at(id), "room") : "";
}

void SessionAudit::check_listed() {
  // Checking one may fetch the list again.
  std::vector<std::pair<std::string, Json>> listed(summaries_.begin(), summaries_.end());
  context_->report.begin_stage("results", listed.size());
  for (auto& [id, summary] : listed) {
    context_->report.step();
    summaries_.try_emplace(id, std::move(summary));
    check(id);
  }
}

void SessionAudit::check(const std::string& id) {
  Finding finding{"result", id};
  std::optional<Results> facts;
  if (summaries_.contains(id) && summaries_[id].value("has_replay", Json()) == false) {
    finding.unchecked = no_replay;
  } else {
    facts = replayed_facts(*context_, id, finding);
  }
  checked_[id] = {facts ? std::optional(counted_from(id, *facts)) : std::nullopt,
                  finding.unchecked.empty() ? "its replay failed the audit" : finding.unchecked};

  const auto compare = [&](const Ledger& ledger, bool again) -> Differences {
    if (again) {
      fetch_list();
    }
    const std::optional<Json> served =
        context_->find({.segments = {"results", id}}, {.max_bytes = max_results_bytes});
    if (served.has_value() != summaries_.contains(id)) {
      return {served ? "the list of results leaves it out" : "it is listed, but is not served"};
    }
    Differences found;
    if (!served) {
      finding.unchecked = "the server does not show it: it was removed, or has not ended";
    } else if (!served->is_object()) {
      found.emplace_back("its results are not a JSON object");
    } else if (facts) {
      compare_with_replay(found, *served, summaries_[id], amended(*facts, ledger.decisions_on(id)),
                          {id, ledger.room(), text_in(*served, "ended_utc")});
    } else {
      compare_with_ledger(found, *served, ledger, id);
    }
    if (served) {
      compare_round(found, summaries_[id], ledger, id);
    }
    return found;
  };
  if (const std::string room = room_of(id); room.empty()) {
    finding.differences.emplace_back("its summary names no room");
  } else if (const Result<const Ledger*> ledger = ledgers_->of(room); !ledger) {
    finding.unchecked = ledger.error().message;
  } else {
    std::ranges::move(ledgers_->lasting(room, compare), std::back_inserter(finding.differences));
  }
  context_->report.add(finding);
}

void SessionAudit::check_recorded() {
  std::vector<CountedFixture> counted;
  std::set<std::string> unlisted;
  for (const Ledger* ledger : ledgers_->sound()) {
    for (CountedFixture& one : counted_in(*ledger)) {
      unlisted.insert(one.second.id);
      counted.push_back(std::move(one));
    }
    for (const auto& [id, decisions] : ledger->decisions()) {
      unlisted.insert(id);
    }
  }
  std::erase_if(unlisted, [&](const std::string& id) { return checked_.contains(id); });
  context_->report.begin_stage("sessions that only a ledger names", unlisted.size());
  for (const std::string& id : unlisted) {
    context_->report.step();
    check(id);
  }
  for (const auto& [fixture, session] : counted) {
    check_counted(fixture, session);
  }
}

void SessionAudit::check_counted(const Fixture& fixture, const CountedSession& counted) {
  Finding finding{"round", fmt::format("{}/{}/{}", fixture.championship, fixture.round,
                                       name_of(fixture.session))};
  const std::string place = fmt::format("session {}", counted.id);
  if (const Replayed& replayed = checked_.at(counted.id); replayed.facts) {
    add_differences(finding.differences, "the ledger's " + place, counted_json(fixture, counted),
                    counted_json(fixture, *replayed.facts));
  } else {
    finding.unchecked = fmt::format("{}: {}", place, replayed.why_not);
  }
  context_->report.add(finding);
}

}  // namespace chicane
