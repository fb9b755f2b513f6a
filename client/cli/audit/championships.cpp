#include "client/cli/audit/championships.hpp"

#include "shared/formats/league/championship_json.hpp"

namespace chicane {
namespace {

/// By name.
using Summaries = std::map<std::string, Json>;

Summaries fetch_summaries(ServerApi& server) {
  return require(read_answer(server.get({.segments = {"championships"}}), [](const Json& list) {
    Summaries summaries;
    for (const Json& summary : list.at("championships")) {
      summaries[summary.at("name").get<std::string>()] = summary;
    }
    return summaries;
  }));
}

void compare_summary(Differences& found, Json summary, const Json& championship) {
  summary.erase("hosted");  // That is in the server's config, and in no ledger.
  Json expected = Json::object();
  for (const char* key : {"name", "title", "room", "finished", "next_round", "sign_up", "rounds"}) {
    expected[key] = championship.at(key);
  }
  add_differences(found, "its summary", summary, expected);
}

Differences compare_championship(const AuditContext& context, const Summaries& summaries,
                                 const Ledger& ledger, const std::string& name) {
  const Season* season = ledger.find_season(name);
  if (season == nullptr) {
    return {"the ledger of its room has no such championship"};
  }
  const Json expected = championship_json(ledger, *season);
  Differences found;
  if (const std::optional<Json> served = context.find({.segments = {"championships", name}})) {
    add_differences(found, "", *served, expected);
  } else {
    found.emplace_back("the ledger has it, but it is not served");
  }
  if (summaries.contains(name)) {
    compare_summary(found, summaries.at(name), expected);
  } else {
    found.emplace_back("the list of championships leaves it out");
  }
  return found;
}

}  // namespace

void check_championships(const AuditContext& context, LedgerAudit& ledgers) {
  Summaries summaries = fetch_summaries(context.server);
  std::map<std::string, std::string> rooms;  // Of each championship. A ledger's word comes first.
  for (const Ledger* ledger : ledgers.sound()) {
    for (const Season& season : ledger->seasons()) {
      rooms.try_emplace(season.rules.name, ledger->room());
    }
  }
  for (const auto& [name, summary] : summaries) {
    rooms.try_emplace(name, text_in(summary, "room"));
  }
  context.report.begin_stage("championships", rooms.size());
  for (const auto& championship : rooms) {
    const std::string& name = championship.first;
    const std::string& room = championship.second;
    context.report.step();
    const auto compare = [&](const Ledger& ledger, bool again) {
      if (again) {
        summaries = fetch_summaries(context.server);
      }
      return compare_championship(context, summaries, ledger, name);
    };
    Finding finding{"championship", name};
    if (const Result<const Ledger*> ledger = ledgers.of(room)) {
      finding.differences = ledgers.lasting(room, compare);
    } else if (ledgers.is_private(room)) {
      // Whoever may read a championship may read its ledger.
      finding.differences.emplace_back("the server shows it, but withholds its ledger");
    } else {
      finding.unchecked = ledger.error().message;
    }
    context.report.add(finding);
  }
}

}  // namespace chicane
