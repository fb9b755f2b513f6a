#include "server/admin/orders.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "server/league/entry_rules.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

/// Where each key that has a name was found.
using Namesakes = std::map<PublicKey, std::string>;

void add_entrants(const LeagueView& league, const AdminOrder& order, Namesakes& found) {
  for (const FoundSeason& listed : league.seasons()) {
    const bool counts =
        listed.is_hosted && (order.room.empty() || order.room == listed.ledger->room());
    for (const SeasonEntry& entry : listed.season->entries) {
      if (counts && answers_to(identity_of(entry), order.subject)) {
        found.try_emplace(identity_of(entry).key, "entered in " + listed.season->rules.name);
      }
    }
  }
}

/// Those who are known only from a past season or a sign-up.
void add_outsiders(AdminContext& server, const AdminOrder& order, Namesakes& found) {
  const auto add = [&](const SeasonEntry& entry, const std::string& where) {
    if (answers_to(identity_of(entry), order.subject)) {
      found.try_emplace(identity_of(entry).key, where);
    }
  };
  for (const auto league = server.league.view(); const FoundSeason& listed : league->seasons()) {
    for (const SeasonEntry& entry : listed.season->entries) {
      add(entry, "entered in " + listed.season->rules.name);
    }
  }
  for (const auto inbox = server.inbox.contents(); const SignUp& sign_up : inbox->sign_ups) {
    add(sign_up.entry, "signed up for " + sign_up.championship);
  }
}

Status add_past_drivers(AdminContext& server, const AdminOrder& order, Namesakes& found) {
  const auto keys = await_answer<std::vector<PublicKey>>(
      [&](const auto& answer) { server.leaderboard.find_past_drivers(order.subject, answer); });
  CHICANE_TRY(keys);
  for (const PublicKey& key : *keys) {
    found.try_emplace(key, "in a stored session");
  }
  return {};
}

bool has_driver(const RoomView& view, std::string_view subject) {
  return std::ranges::any_of(view.roster.lines,
                             [&](auto& line) { return answers_to({line.name}, subject); }) ||
         std::ranges::any_of(view.placings,
                             [&](auto& placing) { return answers_to(placing.driver, subject); });
}

}  // namespace

Json logged(std::string done) {
  spdlog::info("admin: {}", done);
  return {{"done", std::move(done)}};
}

Result<RegisteredRoom> room_of(AdminContext& server, const AdminOrder& order) {
  const std::shared_ptr<const RoomList> list = server.rooms.list();
  if (const RegisteredRoom* room = list->find(order.room)) {
    return *room;
  }
  std::vector<RegisteredRoom> candidates;
  std::vector<std::string_view> names;
  for (const RegisteredRoom& room : list->rooms) {
    names.emplace_back(room.settings().name);
    if (list->rooms.size() == 1 || has_driver(room.status->get()->view, order.subject)) {
      candidates.push_back(room);
    }
  }
  if (order.room.empty() && candidates.size() == 1) {
    return candidates.front();
  }
  if (names.empty()) {
    return order.room.empty() ? fail("this server hosts no room; name one, or a connected driver")
                              : fail("there is no room {}", excerpt(order.room));
  }
  return fail("{}; expected one of {}",
              order.room.empty() ? "name a room" : "there is no room " + excerpt(order.room),
              fmt::join(names, ", "));
}

Result<StoredResults> read_stored(AdminContext& server, const std::string& id) {
  return await_answer<StoredResults>([&](const auto& answer) {
    if (!server.archive.read(id, answer)) {
      answer(fail("the archive is busy; try again in a moment"));
    }
  });
}

Result<std::vector<JoinedClient>> clients_in(AdminContext& server, const AdminOrder& order) {
  if (!order.room.empty() && server.rooms.list()->find(order.room) == nullptr) {
    return room_of(server, order).error();
  }
  return await_answer<std::vector<JoinedClient>>([&](const auto& answer) {
    server.network.post(
        [answer, room = order.room](ConnectionManager& connections, Instant /*now*/) {
          std::vector<JoinedClient> clients;
          for (const auto& [peer, client] : connections.clients()) {
            if (room.empty() || room == client.room_name) {
              clients.push_back(client);
            }
          }
          answer(std::move(clients));
        });
  });
}

Result<PublicKey> key_named(AdminContext& server, const AdminOrder& order) {
  if (Result<PublicKey> key = parse_public_key(order.subject)) {
    return key;
  }
  const Result<std::vector<JoinedClient>> clients = clients_in(server, order);
  CHICANE_TRY(clients);
  Namesakes found;
  for (const JoinedClient& client : *clients) {
    if (answers_to(client.driver, order.subject)) {
      found.try_emplace(client.driver.key, "connected to " + client.room_name);
    }
  }
  add_entrants(*server.league.view(), order, found);
  // A driver who is here must not escape a ban because the database is away.
  if (found.empty() || (order.room.empty() && server.leaderboard.is_database_up())) {
    const auto owner = await_answer<std::optional<PublicKey>>(
        [&](const auto& answer) { server.leaderboard.find_owner(order.subject, answer); });
    if (owner && *owner) {
      found.try_emplace(**owner, "on the leaderboard");
    } else if (!owner && found.empty()) {
      return owner.error();
    }
  }
  if (found.empty() && order.room.empty()) {
    add_outsiders(server, order, found);
  }
  if (found.empty() && order.room.empty()) {
    CHICANE_TRY(add_past_drivers(server, order, found));
  }
  if (found.empty()) {
    return fail(
        "nobody called {} is connected, on an entry list or on the leaderboard; a key can "
        "be given at any time",
        excerpt(order.subject));
  }
  if (found.size() == 1) {
    return found.begin()->first;
  }
  std::vector<std::string> choices;
  choices.reserve(found.size());
  for (const auto& [key, where] : found) {
    choices.push_back(fmt::format("{} is {}", format_hex(key), where));
  }
  return fail("several drivers are called {}; name a room, or a key: {}", excerpt(order.subject),
              fmt::join(choices, ", and "));
}

}  // namespace chicane
