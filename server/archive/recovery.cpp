#include "server/archive/recovery.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "server/archive/results_folder.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"
#include "shared/formats/replay/replay_file.hpp"

namespace chicane {
namespace {

namespace fs = std::filesystem;

bool is_of_the_house(const nlohmann::json& results, const HouseTest& is_house) {
  return std::ranges::all_of(results.at("classification"), [&](const nlohmann::json& row) {
    const Result<PublicKey> key = parse_public_key(row.at("key").get<std::string>());
    return key && is_house({row.at("name"), *key});
  });
}

/// With no penalty, and in a race with every car at the flag, all releases agree on the order. That
/// spares most replays their simulation.
bool may_be_misordered(const nlohmann::json& results) {
  const auto finished = [](const nlohmann::json& row) { return row.at("status") == "finished"; };
  return !results.at("penalties").empty() ||
         (results.at("session") == "race" &&
          !std::ranges::all_of(results.at("classification"), finished));
}

Result<Results> signed_results(const fs::path& file, const std::function<bool()>& is_cancelled) {
  const Result<Replay> replay = open_replay_file(file);
  const Result<Seal> seal = replay ? check_seal(*replay) : replay.error();
  return seal ? replay_results(*replay, is_cancelled) : seal.error();
}

RecoveredSession examine_results(const ArchivePaths& paths, const StoredSession& session,
                                 const HouseTest& is_house,
                                 const std::function<bool()>& is_cancelled) try {
  const Result<Bytes> text = read_facts_text(paths.results(session.id));
  nlohmann::json stored = nlohmann::json::parse(text ? *text : Bytes());
  // The first release wrote only some of them.
  for (const std::string_view table : results_table_names) {
    stored.emplace(table, nlohmann::json::array());
  }
  RecoveredSession recovered{.house = is_of_the_house(stored, is_house),
                             .origin = {session.id, stored.at("room"), stored.at("ended_utc")}};
  if (session.amounts[SessionPart::replay] == 0 || stored.at("version") != results_version ||
      !may_be_misordered(stored)) {
    return recovered;
  }
  Result<Results> results = signed_results(paths.replay(session.id), is_cancelled);
  if (!results) {
    recovered.fault = results.error();
  } else if (stored.at("final_hash") != format_hash(results->final_hash)) {
    recovered.fault = fail("it is the replay of another session");
  } else if (nlohmann::json::parse(results_json(*results, &recovered.origin)) != stored) {
    recovered.is_reordered =
        !std::ranges::equal(stored.at("classification"), results->classification,
                            [](const nlohmann::json& row, const Classified& driver) {
                              return row.at("name") == driver.driver.name;
                            });
    recovered.results = *std::move(results);
  }
  return recovered;
} catch (const nlohmann::json::exception&) {
  return {.fault = fail("its results.json is damaged")};
}

std::string last_written_utc(const fs::path& file) {
  std::error_code ignored;
  const auto time = std::chrono::file_clock::to_sys(fs::last_write_time(file, ignored));
  return format_utc(std::chrono::floor<std::chrono::microseconds>(time.time_since_epoch()));
}

RecoveredSession examine_replay(const fs::path& file, const StoredSession& session,
                                const HouseTest& is_house,
                                const std::function<bool()>& is_cancelled) {
  const Result<Replay> replay = open_replay_file(file);
  if (!replay) {
    return {.fault = replay.error()};
  }
  RecoveredSession recovered{.house = std::ranges::all_of(replay->entrants, is_house),
                             .origin = {session.id, session.record.room, last_written_utc(file)}};
  // One that was finished and never had a record was left without results on purpose.
  const bool was_cut_off = !replay->trailer || session.record.sequence > 0;
  if (!was_cut_off) {
    return recovered;
  }
  Result<Results> results = replay_results(*replay, is_cancelled);
  if (!results) {
    recovered.fault = results.error();
  } else if (!results->classification.empty()) {
    recovered.results = *std::move(results);
  }
  return recovered;
}

}  // namespace

Result<Results> results_of_ended(const ArchivePaths& paths, const std::string& id) {
  if (Result<StoredResults> facts = read_facts(paths.results(id))) {
    return std::move(facts->results);
  }
  return signed_results(paths.replay(id), {});
}

RecoveredSession examine_session(const ArchivePaths& paths, const StoredSession& session,
                                 const HouseTest& is_house,
                                 const std::function<bool()>& is_cancelled) {
  if (session.amounts[SessionPart::results] > 0) {
    return examine_results(paths, session, is_house, is_cancelled);
  }
  const bool has_replay = session.amounts[SessionPart::replay] > 0;
  const auto is_house_ghost = [&](const std::string& id) {
    const Result<Replay> ghost = open_replay_file(paths.ghost(id));
    return ghost && std::ranges::all_of(ghost->entrants, is_house);
  };
  return has_replay ? examine_replay(paths.replay(session.id), session, is_house, is_cancelled)
                    : RecoveredSession{
                          .house = std::ranges::all_of(session.record.ghosts, is_house_ghost)};
}

}  // namespace chicane
