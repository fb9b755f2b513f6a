// The rounds of championships as an iCalendar feed (RFC 5545).
#pragma once

#include "server/league/league.hpp"

namespace chicane {

struct CalendarHeading {
  std::string title;
  std::string server_url;
  /// It makes the events' ids unique, and stays when the server moves.
  PublicKey server_key{};
  std::chrono::microseconds since_1970{};
};

/// With an event for each round that has a start time.
std::string calendar_text(const CalendarHeading& heading, std::span<const FoundSeason> seasons);

}  // namespace chicane
