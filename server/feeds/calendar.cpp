#include "server/feeds/calendar.hpp"

#include "server/feeds/season_references.hpp"
#include "server/room/room_settings.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utc.hpp"
#include "shared/base/utf8.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_line_octets = 75;
constexpr std::size_t uid_key_bytes = 16;

// A round's end is a guess, and errs on the long side.
constexpr std::chrono::minutes guessed_lap_time{2};
constexpr std::chrono::minutes session_changeover{5};
using QuarterHours = std::chrono::duration<std::int64_t, std::ratio<900>>;

using ContentLines = std::vector<std::pair<std::string_view, std::string>>;

/// Section 3.1. A line is folded between characters, and the space that continues it counts.
std::string folded_lines(const ContentLines& lines) {
  std::string text;
  for (const auto& [name, value] : lines) {
    const std::string line = fmt::format("{}:{}", name, value);
    std::string_view indent;
    for (std::string_view rest = line; !rest.empty(); indent = " ") {
      const std::string_view part = clipped(rest, max_line_octets - indent.size());
      text += fmt::format("{}{}\r\n", indent, part);
      rest.remove_prefix(part.size());
    }
  }
  return text;
}

/// Section 3.3.11, for one line of text.
std::string calendar_escaped(std::string_view text) {
  std::string escaped;
  for (const char next : printable(text)) {
    if (next == '\\' || next == ';' || next == ',') {
      escaped += '\\';
    }
    escaped += next;
  }
  return escaped;
}

std::string calendar_time(std::chrono::microseconds since_1970) {
  return fmt::format("{:%Y%m%dT%H%M%S}Z", utc_calendar(since_1970));
}

std::chrono::seconds guessed_length(const RoundRules& round) {
  std::chrono::seconds length{};
  for (const RaceSettings& session : round.sessions) {
    const Tick limit = session.duration_ticks > 0 ? session.duration_ticks : max_duration_ticks;
    const std::chrono::seconds by_clock(static_cast<std::int64_t>(limit / ticks_per_second));
    const std::chrono::seconds by_laps = guessed_lap_time * session.laps;
    length += session_changeover + (session.laps > 0 ? std::min(by_clock, by_laps) : by_clock);
  }
  return std::chrono::ceil<QuarterHours>(length);
}

/// A championship that has left the config runs no more.
bool is_called_off(const FoundSeason& found, std::uint32_t round) {
  const RoundRecord& record = found.season->record_of(round);
  return record.counted(SessionKind::race) == nullptr &&
         (record.settled.contains(SessionKind::race) || !found.is_hosted);
}

std::string round_event(const CalendarHeading& heading, const FoundSeason& found,
                        std::uint32_t number, std::chrono::seconds starts) {
  const ChampionshipRules& rules = found.season->rules;
  const RoundRules& round = found.season->rules_of(number);
  const std::string page = championship_page(heading.server_url, *found.season);
  std::string description = fmt::format("Round {} of {}\\n", number, rules.rounds.size());
  for (const RaceSettings& session : round.sessions) {
    description += calendar_escaped(describe_session(Mode::race, session)) + "\\n";
  }
  const std::string server = format_hex(ByteView(heading.server_key).first(uid_key_bytes));
  return folded_lines({
      {"BEGIN", "VEVENT"},
      {"UID", fmt::format("{}.{}@{}.chicane", rules.name, number, server)},
      {"DTSTAMP", calendar_time(heading.since_1970)},
      // It must grow when an event changes, and every change is an entry in the ledger.
      {"SEQUENCE", std::to_string(found.ledger->length())},
      {"DTSTART", calendar_time(starts)},
      {"DTEND", calendar_time(starts + guessed_length(round))},
      {"SUMMARY", calendar_escaped(fmt::format("{}: {}", rules.title, round.name))},
      {"LOCATION", calendar_escaped(round.track)},
      {"DESCRIPTION", description + calendar_escaped(page)},
      {"URL", page},
      {"STATUS", is_called_off(found, number) ? "CANCELLED" : "CONFIRMED"},
      {"END", "VEVENT"},
  });
}

/// Section 3.6 wants at least one component, and this one shows nowhere.
std::string utc_time_zone() {
  return folded_lines({
      {"BEGIN", "VTIMEZONE"},
      {"TZID", "UTC"},
      {"BEGIN", "STANDARD"},
      {"DTSTART", "19700101T000000"},
      {"TZOFFSETFROM", "+0000"},
      {"TZOFFSETTO", "+0000"},
      {"END", "STANDARD"},
      {"END", "VTIMEZONE"},
  });
}

}  // namespace

std::string calendar_text(const CalendarHeading& heading, std::span<const FoundSeason> seasons) {
  std::string events;
  for (const FoundSeason& found : seasons) {
    for (std::uint32_t round = 1; round <= found.season->rules.rounds.size(); ++round) {
      if (const std::optional<std::int64_t> starts_s =
              found.season->rules_of(round).starts_unix_s) {
        events += round_event(heading, found, round, std::chrono::seconds(*starts_s));
      }
    }
  }
  // NAME and REFRESH-INTERVAL are from RFC 7986. Many readers know only the X- properties.
  const std::string head = folded_lines({
      {"BEGIN", "VCALENDAR"},
      {"VERSION", "2.0"},
      {"PRODID", "-//Chicane//Chicane//EN"},
      {"METHOD", "PUBLISH"},
      {"NAME", calendar_escaped(heading.title)},
      {"X-WR-CALNAME", calendar_escaped(heading.title)},
      {"REFRESH-INTERVAL;VALUE=DURATION", "PT1H"},
      {"X-PUBLISHED-TTL", "PT1H"},
  });
  return head + (events.empty() ? utc_time_zone() : events) + folded_lines({{"END", "VCALENDAR"}});
}

}  // namespace chicane
