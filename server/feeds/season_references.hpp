// What a session means to a championship, and where a championship's page is.
#pragma once

#include <algorithm>

#include "shared/formats/league/season.hpp"

namespace chicane {

/// The one that this session counts for, or else was started for.
inline std::optional<Fixture> fixture_of(const Season& season, const std::string& session_id) {
  std::optional<Fixture> started_for;
  for (std::uint32_t round = 1; round <= season.rules.rounds.size(); ++round) {
    for (const auto& [kind, counted] : season.record_of(round).settled) {
      if (counted && counted->id == session_id) {
        return Fixture{season.rules.name, round, kind};
      }
    }
    for (const auto& [kind, ids] : season.record_of(round).started) {
      if (std::ranges::count(ids, session_id) > 0) {
        started_for = Fixture{season.rules.name, round, kind};
      }
    }
  }
  return started_for;
}

/// Whether the tables depend on this session.
inline bool scores_in(const Season& season, const std::string& session_id) {
  return std::ranges::any_of(season.records, [&](const RoundRecord& record) {
    const auto is_it = [&](SessionKind kind) {
      return record.counted(kind) != nullptr && record.counted(kind)->id == session_id;
    };
    return record.counted(SessionKind::race) != nullptr &&
           (is_it(SessionKind::race) || is_it(SessionKind::qualifying));
  });
}

/// The server's URL ends in a slash. A championship's name needs no encoding.
inline std::string championship_page(std::string_view server_url, const Season& season) {
  return fmt::format("{}#/championship?name={}", server_url, season.rules.name);
}

}  // namespace chicane
