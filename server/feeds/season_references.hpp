// What a session means to a championship, and where a championship's page is.
#pragma once

#include <algorithm>

#include "shared/formats/league/session_round.hpp"

namespace chicane {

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
