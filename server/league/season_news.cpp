#include "server/league/season_news.hpp"

#include "shared/base/utc.hpp"

namespace chicane {
namespace {

/// A data folder that is taken in must not bring whole seasons of news.
constexpr std::chrono::hours max_news_age{24};

}  // namespace

void announce_since(const LeagueView& league, const std::string& championship,
                    std::uint64_t announced, std::uint64_t length, LeagueListener& listener) {
  const std::optional<FoundSeason> found = league.find(championship);
  if (!found || announced >= length || !listener.has_audience(championship)) {
    return;
  }
  const std::string oldest_utc = format_utc(time_since_1970() - max_news_age);
  Ledger ledger(found->ledger->room());
  for (const auto& line : std::span(league.ledgers.at(ledger.room())->lines).first(length)) {
    const nlohmann::json entry = nlohmann::json::parse(*line);
    const Result<Statement> statement = ledger.add(entry);
    const Season* season = ledger.find_season(championship);
    if (ledger.length() > announced && season != nullptr && entry.at("time_utc") >= oldest_utc) {
      listener.announced(ledger, *season, *statement);
    }
  }
}

}  // namespace chicane
