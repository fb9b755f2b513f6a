// Passes what the league puts on record on to the rooms, to stdout and to Discord.
#pragma once

#include "server/app/console.hpp"
#include "server/feeds/discord_webhook.hpp"
#include "server/league/league.hpp"
#include "server/runtime/room_manager.hpp"

namespace chicane {

class LeagueReporter final : public LeagueListener {
 public:
  /// The references outlive it. `url` is the server's, for links.
  LeagueReporter(const RoomRegistry& registry, Console& console, bool json, std::string url);

  /// Null once they have stopped. Sessions may still be put on record after that.
  void set_rooms(RoomManager* rooms);

  void planned(const std::string& room, const SeasonPlan& plan, bool is_answer) override;
  void recorded(const StoredLedger& stored, const Statement& statement) override;
  void merged(const Ledger& ledger, const Decision& decision, bool is_news) override;
  bool has_audience(const std::string& championship) const override;
  void announced(const Ledger& ledger, const Season& season, const Statement& statement) override;

 private:
  void post(const std::string& room, RoomTask task);
  void print_tables(const StoredLedger& stored, const Season& season);

  Console* console_;
  bool json_;
  std::string url_;
  std::mutex mutex_;
  RoomManager* rooms_ = nullptr;
  DiscordWebhooks webhooks_;
};

}  // namespace chicane
