#include "server/feeds/discord_messages.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/feeds/season_references.hpp"
#include "server/room/room_settings.hpp"
#include "shared/base/format.hpp"
#include "shared/base/utf8.hpp"
#include "shared/formats/league/points_table.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Discord takes 6,000 characters in all of a message's embeds. A message here has at most two,
/// their titles are short, and no character is less than a byte.
constexpr std::size_t max_description_bytes = 2900;
/// A name or a reason is shorter than this, but a track's name need not be.
constexpr std::size_t max_quoted_bytes = 256;

struct EmbedList {
  std::string heading;
  std::vector<std::string> rows;
};

/// Users' text stays out of the title, where not every client reads escapes.
struct Embed {
  std::string title;
  std::string opening;
  std::vector<EmbedList> lists;
};

/// Discord drops a backslash before any punctuation. Escaping all of it leaves no Markdown, link,
/// mention or emoji code.
std::string markdown_escaped(std::string_view text) {
  constexpr std::string_view punctuation = R"(!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~)";
  std::string escaped;
  for (const char next : printable(clipped(text, max_quoted_bytes))) {
    if (punctuation.find(next) != std::string_view::npos) {
      escaped += '\\';
    }
    escaped += next;
  }
  return escaped;
}

std::string embed_text(std::string text, std::span<const EmbedList> lists, std::size_t most_rows) {
  for (const auto& [heading, rows] : lists) {
    const std::size_t shown = std::min(rows.size(), most_rows);
    text += heading.empty() ? "\n" : fmt::format("\n\n**{}**", heading);
    text += fmt::format("\n{}", fmt::join(std::span(rows).first(shown), "\n"));
    text += shown < rows.size() ? fmt::format("\nand {} more", rows.size() - shown) : "";
  }
  return text;
}

/// Every list is cut to the same length, so that a large class crowds out no other.
std::string fitted_description(const Embed& embed) {
  std::span<const EmbedList> lists = embed.lists;
  std::size_t most_rows = max_seats;
  std::string text = embed_text(embed.opening, lists, most_rows);
  while (text.size() > max_description_bytes && !lists.empty()) {
    if (most_rows > 1) {
      --most_rows;
    } else {
      lists = lists.first(lists.size() - 1);
    }
    text = embed_text(embed.opening, lists, most_rows);
  }
  return std::string(clipped(text, max_description_bytes));
}

/// The link is in the text, since Discord may refuse a whole message for an embed's `url`.
std::string season_line(const Season& season, std::string_view server_url) {
  return fmt::format("**{}**\n{}", markdown_escaped(season.rules.title),
                     championship_page(server_url, season));
}

std::string round_line(const Season& season, std::uint32_t number) {
  const RoundRules& round = season.rules_of(number);
  return fmt::format("{} at {}", markdown_escaped(round.name), markdown_escaped(round.track));
}

std::string outcome_text(const Standing& driver, const Standing& winner) {
  if (driver.status != RaceStatus::finished) {
    return driver.status == RaceStatus::timed_out ? "timed out"
                                                  : std::string(name_of(driver.status));
  }
  const Gap gap = gap_to_winner(SessionKind::race, driver, winner);
  if (gap.laps > 0) {
    return fmt::format("+{} lap{}", gap.laps, gap.laps == 1 ? "" : "s");
  }
  return &driver == &winner ? format_lap_time(to_seconds(driver.total_us))
                            : fmt::format("+{:.3f} s", to_seconds(gap.time_us.value_or(0)));
}

/// The place is in bold because Discord would number the lines of a list itself.
std::string placed_row(std::size_t place, std::string_view name, std::string_view outcome) {
  return fmt::format("**{}.** {}: {}", place, markdown_escaped(name), outcome);
}

EmbedList finishing_order(const std::vector<CountedDriver>& drivers) {
  EmbedList list;
  list.rows.reserve(drivers.size());
  for (const CountedDriver& driver : drivers) {
    list.rows.push_back(placed_row(list.rows.size() + 1, driver.name,
                                   outcome_text(driver.standing, drivers.front().standing)));
  }
  return list;
}

void add_points_lists(Embed& embed, std::string_view kind, std::span<const TableRow> rows) {
  const std::string* car_class = nullptr;
  for (const TableRow& row : rows) {
    if (car_class == nullptr || *car_class != row.who.car_class) {
      car_class = &row.who.car_class;
      embed.lists.push_back({fmt::format("{}{}{}", kind, car_class->empty() ? "" : ", ",
                                         markdown_escaped(*car_class))});
    }
    embed.lists.back().rows.push_back(
        placed_row(row.position, row.who.name, std::to_string(row.points)));
  }
}

/// The embeds that each kind of statement brings.
struct SeasonNews {
  const Ledger& ledger;
  const Season& season;
  std::string_view server_url;

  std::string opening(std::uint32_t round) const {
    return fmt::format("{}\n{}", season_line(season, server_url), round_line(season, round));
  }

  Embed standings(std::string opening_text = {}) const {
    Embed embed{season.next_fixture() ? "Standings" : "Final standings", std::move(opening_text)};
    const PointsTables tables = points_tables(ledger, season);
    add_points_lists(embed, "Drivers", tables.drivers);
    add_points_lists(embed, "Teams", tables.teams);
    return embed;
  }

  /// Only the first session to start is news, and no restart is.
  std::vector<Embed> operator()(const statement::Start& start) const {
    const auto& [championship, round, kind] = start.fixture;
    const auto& started = season.record_of(round).started;
    if (championship != season.rules.name || round > season.rules.rounds.size() ||
        started.size() != 1 || started.begin()->second.size() != 1) {
      return {};
    }
    EmbedList sessions;
    for (const RaceSettings& session : season.rules_of(round).sessions) {
      if (session.kind >= kind) {
        sessions.rows.push_back(describe_session(Mode::race, session));
      }
    }
    return {{fmt::format("Round {} has started", round), opening(round), {std::move(sessions)}}};
  }

  std::vector<Embed> operator()(const statement::Settle& settle) const {
    const auto& [championship, round, kind] = settle.fixture;
    if (championship != season.rules.name || round > season.rules.rounds.size() ||
        kind != SessionKind::race) {
      return {};
    }
    if (!settle.counted) {
      const Embed skipped{fmt::format("Round {} was skipped", round), opening(round)};
      return season.next_fixture() ? std::vector{skipped} : std::vector{skipped, standings()};
    }
    const EmbedList order = finishing_order(ledger.classification_of(*settle.counted, kind));
    return {{fmt::format("Result of round {}", round), opening(round), {order}}, standings()};
  }

  std::vector<Embed> operator()(const Decision& decision) const {
    const std::optional<Fixture> fixture = fixture_of(season, decision.session_id);
    if (!fixture) {
      return {};
    }
    Embed ruling{fmt::format("Stewards' decision {}", decision.number),
                 fmt::format("{}, {}\n\n**{}**", opening(fixture->round), name_of(fixture->session),
                             markdown_escaped(describe(decision)))};
    ruling.opening +=
        decision.reason.empty() ? "" : "\nReason: " + markdown_escaped(decision.reason);
    return scores_in(season, decision.session_id) ? std::vector{ruling, standings()}
                                                  : std::vector{ruling};
  }

  /// Taking the last rounds off the calendar ends a season too.
  std::vector<Embed> operator()(const ChampionshipRules& rules) const {
    if (rules.name != season.rules.name || season.next_fixture()) {
      return {};
    }
    return {standings(season_line(season, server_url))};
  }

  std::vector<Embed> operator()(const auto& /*no_news*/) const { return {}; }
};

}  // namespace

std::optional<std::string> discord_message(const Ledger& ledger, const Season& season,
                                           const Statement& statement,
                                           std::string_view server_url) {
  using Body = nlohmann::ordered_json;
  Body embeds = Body::array();
  for (const Embed& embed : std::visit(SeasonNews{ledger, season, server_url}, statement)) {
    embeds.push_back({{"title", embed.title}, {"description", trimmed(fitted_description(embed))}});
  }
  if (embeds.empty()) {
    return std::nullopt;
  }
  const Body message{{"embeds", std::move(embeds)},
                     {"allowed_mentions", {{"parse", Body::array()}}}};
  return message.dump(-1, ' ', false, Body::error_handler_t::replace);
}

}  // namespace chicane
