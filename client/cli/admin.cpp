// `chicane admin`: an admin's orders to a running server, over its HTTP API.

#include "client/cli/commands.hpp"
#include "client/cli/server_api.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/passwords.hpp"

namespace chicane {
namespace {

struct AdminOptions {
  ServerFlags server;
  std::string token_file;
  std::string room;
  std::string driver;
  std::string target;
  std::string id;
  std::string reason;
  int penalty_s = 0;
  bool with_address = false;
  bool json = false;
};

Json order_of(const AdminOptions& options, const std::string& name) {
  Json order = Json::object();
  for (const auto& [key, text] : {std::pair{"room", options.room},
                                  {"driver", options.driver},
                                  {"target", options.target},
                                  {"id", options.id},
                                  {"reason", options.reason}}) {
    if (!text.empty()) {
      order[key] = text;
    }
  }
  if (name == "penalise") {
    order["penalty_s"] = options.penalty_s;
  }
  if (options.with_address) {
    order["with_address"] = true;
  }
  return order;
}

bool is_list(std::string_view name) {
  return name == "drivers" || name == "bans";
}

Result<Fetched> send_order(const AdminOptions& options, const std::string& name) {
  const std::string token = require(load_admin_token(options.token_file));
  if (token.empty()) {
    give_up(fail("there is no admin token; expected --token-file, or CHICANE_ADMIN_TOKEN"));
  }
  ApiRoute route{.segments = {"admin", name}};
  if (is_list(name) && !options.room.empty()) {
    route.query.emplace_back("room", options.room);
  }
  const std::string url = require(api_url(options.server.url, route));
  if (!names_scheme(options.server.url) && !is_loopback_url(url)) {
    give_up(
        fail("the token would cross the network unencrypted; expected https://{0}, or "
             "http://{0} on a network that you trust",
             options.server.url));
  }
  if (is_list(name)) {
    return http_get(url, {token});
  }
  const std::string body = json_line(order_of(options, name));
  return http_post(url, "application/json", Bytes(body.begin(), body.end()), {token});
}

/// What people wrote comes last, since nobody knows how wide a terminal draws it.
std::string admin_row(const std::string& list, const Json& row) {
  const auto field = [&](const char* key) { return printable(row.at(key).get<std::string>()); };
  return list == "bans" ? fmt::format("{:<64}  {}\n", field("target"), field("comment"))
                        : fmt::format("{:<16}  {:<20}  {}  {}\n", field("room"), field("address"),
                                      field("key"), field("name"));
}

std::string admin_output(const std::string& name, const Json& answer, bool json) {
  if (!is_list(name)) {
    const std::string done = answer.at("done").get<std::string>();
    return json ? json_line(answer) : printable(done) + '\n';
  }
  std::string text;
  for (const Json& row : answer.at(name)) {
    text += json ? json_line(row) : admin_row(name, row);
  }
  return text.empty() && !json ? fmt::format("There are no {}.\n", name) : text;
}

Exit run_admin(const AdminOptions& options, const std::string& name) {
  const auto output = [&](const Json& answer) { return admin_output(name, answer, options.json); };
  fmt::print("{}", require(read_answer(send_order(options, name), output)));
  return Exit::done;
}

}  // namespace

void declare_admin(Command command) {
  const auto options = std::make_shared<AdminOptions>();
  command.example("CHICANE_ADMIN_TOKEN=... chicane admin kick 127.0.0.1:8240 'Bot 3'");

  const auto order = [&](const std::string& name, const std::string& summary,
                         const std::string& arguments) {
    Command sub = command.subcommand(name, summary);
    add_server_flags(sub, options->server);
    sub.text("--token-file", options->token_file,
             "A file that holds the admin token; or set CHICANE_ADMIN_TOKEN");
    sub.flag("--json", options->json, "Print JSON");
    sub.example(fmt::format("chicane admin {} 127.0.0.1:8240{}", name, arguments));
    sub.action([options, name] { return run_admin(*options, name); });
    return sub;
  };
  const auto in_room = [&](Command sub) {
    sub.text("--room", options->room, "Needed where several rooms could be meant");
    return sub;
  };

  in_room(order("drivers", "Lists who is connected", ""));
  order("reload", "Reads the rooms from the config file again", "");
  in_room(order("go", "Starts the session that a room is holding", " --room league"));
  in_room(order("restart", "Stops the session, and starts it again", ""));
  in_room(order("skip", "Goes on to the next session", ""));

  Command penalise = in_room(order("penalise", "Adds to a driver's race time", " Ann 5"));
  penalise.required_text("driver", options->driver, "The driver's name");
  penalise.number("seconds", options->penalty_s, -3600, 3600, "Negative takes a penalty back");

  Command kick = in_room(order("kick", "Sends a driver away", " Ann --reason ramming"));
  kick.required_text("driver", options->driver, "The driver's name");
  kick.text("--reason", options->reason, "The driver is told this");

  Command ban = in_room(order("ban", "Sends a driver away for good", " Ann --with-address"));
  ban.required_text("target", options->target, "A driver's name, a key or an IP address");
  ban.flag("--with-address", options->with_address, "Ban that driver's address as well as its key");
  ban.text("--reason", options->reason, "For the list of bans");

  order("bans", "Lists the bans", "");
  order("unban", "Lifts a ban", " 192.0.2.7")
      .required_text("target", options->target, "A key or an address from the list of bans");
  order("remove-laps", "Takes a driver off every leaderboard", " Ann")
      .required_text("driver", options->driver, "The driver's name or key");
  order("remove-lap", "Takes one lap off its board", " GHOST_ID")
      .required_text("id", options->id, "The lap's ghost_id");
  order("readmit-lap", "Lets a removed lap be uploaded again", " GHOST_ID")
      .required_text("id", options->id, "The ghost id that the upload's refusal names");
  order("remove-result", "Deletes a session's results and replay", " 20260314-150926-535-main")
      .required_text("id", options->id, "The session's id");
}

}  // namespace chicane
