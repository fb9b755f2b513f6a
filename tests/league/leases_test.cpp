#include "server/league/season_leases.hpp"
#include "tests/league/paper_season.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t at(std::chrono::microseconds time) {
  return (1000h + time).count();
}

/// It has the championship `cup` in its config, which it read at `at(0s)`.
struct Candidate {
  Candidate() {
    const ChampionshipRules rules = cup_rules(2, {10});
    league.ledgers["league"] = std::make_shared<StoredLedger>(
        StoredLedger{.ledger = PaperSeason(rules).ledger, .championships = {{}}});
    league.config = std::make_shared<LeagueConfig>(LeagueConfig{{{"league", {rules}}}});
    rooms.rooms.push_back(
        {.definition = std::make_shared<RoomDefinition>(RoomDefinition{{.name = "league"}}),
         .status = std::make_shared<Published<RoomStatus>>()});
  }

  SeasonLease after(const SeasonLease& lease, std::chrono::seconds now,
                    std::chrono::seconds in_touch_for = 1h) const {
    const LeaseRows changes =
        lease_changes({id, league, rooms, at(now), at(0s), in_touch_for}, {{"cup", lease}});
    return changes.empty() ? lease : changes.at("cup");
  }

  void show(const RoomView& view) { rooms.rooms[0].status->set({.view = view}); }

  std::string id = "own";
  LeagueView league{.sharing = std::make_shared<LeagueSharing>(), .is_shared = true};
  RoomList rooms;
};

}  // namespace

TEST_CASE("a lease that is renewed stays, and one that is not is taken within 30 s") {
  Candidate holder;
  holder.id = "holder";
  const Candidate standby;
  SeasonLease lease = holder.after({}, 0s);
  for (std::chrono::seconds now = 1s; now <= 60s; ++now) {
    lease = standby.after(holder.after(lease, now), now);
    REQUIRE(lease.holder == "holder");
  }
  CHECK(standby.after(lease, 60s + 28s).holder == "own");
}

TEST_CASE("after an outage the holder has time to renew its lease") {
  const Candidate server;
  CHECK(server.after({"other", at(0s)}, 600s, 7s).holder == "other");
  CHECK(server.after({"own", at(0s)}, 600s, 0s).expires_us > at(600s));
  CHECK(server.after({"", at(0s)}, 600s, 0s).holder == "own");
}

TEST_CASE("a config replaces the rules only if it was read after the one that set them") {
  const Candidate server;
  CHECK(server.after({.configured_us = at(-5s)}, 9s).configured_us == at(0s));
  const SeasonLease outdated = server.after({.configured_us = at(5s)}, 9s);
  CHECK(outdated.holder == "own");
  CHECK(outdated.configured_us == at(5s));
}

TEST_CASE("a draining room keeps its lease until its session is on record, and takes none") {
  Candidate server;
  const SeasonLease held{"own", at(20s)};
  RoomView view{.fixture = Fixture{"cup", 1}, .draining = true};
  view.roster.under_way = true;
  server.show(view);
  CHECK(server.after(held, 1s).holder == "own");
  view.roster.under_way = false;
  view.season_hold = SeasonHold::recording;
  server.show(view);
  CHECK(server.after(held, 1s).holder == "own");

  PaperSeason raced(cup_rules(2, {10}));
  raced.race(1, {"Ann"});
  server.league.ledgers["league"] =
      std::make_shared<StoredLedger>(StoredLedger{.ledger = raced.ledger, .championships = {{}}});
  CHECK(server.after(held, 1s).holder.empty());
  CHECK(server.after({}, 2s).holder.empty());
}

}  // namespace chicane::test
