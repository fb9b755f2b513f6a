// Orders about bans.
#include <fmt/format.h>

#include "server/admin/orders.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/folded_name.hpp"
#include "shared/text/text.hpp"

namespace chicane {
namespace {

Result<std::vector<std::string>> targets_named(AdminContext& server, const AdminOrder& order) {
  const Result<PublicKey> key = key_named(server, order);
  CHICANE_TRY(key);
  std::vector<std::string> targets{format_hex(*key)};
  if (order.with_address) {
    const Result<std::vector<JoinedClient>> clients = clients_in(server, order);
    CHICANE_TRY(clients);
    const auto client = std::ranges::find(*clients, *key, [](auto& one) { return one.driver.key; });
    if (client == clients->end()) {
      return fail("{} is not connected, so its address is not known", excerpt(order.subject));
    }
    targets.push_back(format_origin(client->address));
  }
  return targets;
}

/// A ban by name has that name at the start of its comment.
std::vector<std::string> banned_as(std::span<const BanLine> bans, std::string_view name) {
  std::vector<std::string> targets;
  for (const BanLine& line : bans) {
    const std::string noted = line.comment.substr(0, line.comment.find(": "));
    if (check_name(noted) && answers_to({noted}, name)) {
      targets.push_back(line.target);
    }
  }
  return targets;
}

std::vector<BanChange> for_each_of(std::span<const std::string> targets, BanChange change) {
  std::vector<BanChange> changes;
  for (const std::string& target : targets) {
    change.target = target;
    changes.push_back(change);
  }
  return changes;
}

}  // namespace

Result<Json> order::ban(AdminContext& server, const AdminOrder& order) {
  std::vector<std::string> targets;
  std::string comment = order.reason;
  if (const Result<std::string> target = BanFile::target_of(order.subject)) {
    if (order.with_address) {
      return fail("only a connected driver's name tells its address; ban the address by itself");
    }
    targets.push_back(*target);
  } else if (const Result<std::vector<std::string>> named = targets_named(server, order)) {
    targets = *named;
    comment = order.subject + (comment.empty() ? "" : ": ") + comment;
  } else {
    return named.error();
  }
  const Status saved = server.bans.change(for_each_of(targets, {.comment = comment}));
  return saved ? Result<Json>(logged(fmt::format("banned {}", fmt::join(targets, " and "))))
               : saved.error();
}

Result<Json> order::unban(AdminContext& server, const AdminOrder& order) {
  const Result<std::vector<BanLine>> bans = server.bans.list();
  CHICANE_TRY(bans);
  const Result<std::string> target = BanFile::target_of(order.subject);
  std::vector<std::string> targets =
      target ? std::vector{*target} : banned_as(*bans, order.subject);
  const auto is_key = [](const std::string& one) {
    return static_cast<bool>(parse_public_key(one));
  };
  if (std::ranges::count_if(targets, is_key) > 1) {
    return fail("several keys were banned as {}; give one of {}", excerpt(order.subject),
                fmt::join(targets, ", "));
  }
  if (const Result<PublicKey> key = targets.empty() ? key_named(server, order) : Error{}) {
    targets.push_back(format_hex(*key));
  }
  std::erase_if(targets, [&](const std::string& one) {
    return std::ranges::count(*bans, one, &BanLine::target) == 0;
  });
  if (targets.empty()) {
    return fail("{} is not banned; expected a name, a key or an address from the list of bans",
                excerpt(order.subject));
  }
  CHICANE_TRY(server.bans.change(for_each_of(targets, {.is_lifted = true})));
  return logged(fmt::format("lifted the ban on {}", fmt::join(targets, " and ")));
}

Result<Json> order::list_bans(AdminContext& server, const AdminOrder& /*order*/) {
  const Result<std::vector<BanLine>> lines = server.bans.list();
  CHICANE_TRY(lines);
  Json bans = Json::array();
  for (const BanLine& line : *lines) {
    bans.push_back({{"target", line.target}, {"comment", line.comment}});
  }
  return Json{{"bans", std::move(bans)}};
}

}  // namespace chicane
