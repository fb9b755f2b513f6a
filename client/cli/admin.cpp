// `chicane admin`: an admin's orders to a running server, over its HTTP API.
#include <map>

#include "client/cli/admin_lists.hpp"
#include "client/cli/commands.hpp"
#include "client/cli/server_api.hpp"
#include "shared/cli/passwords.hpp"
#include "shared/formats/league/season.hpp"

namespace chicane {
namespace {

constexpr int most_numbered = 1'000'000'000;

struct AdminOptions {
  ServerFlags server;
  std::string token_file;
  bool json = false;
  // The order's fields, under their names in the API.
  std::map<std::string, std::string> texts;
  std::map<std::string, std::optional<int>> numbers;
  std::vector<std::string> drivers;
  std::optional<double> penalty_s;
  bool with_address = false;
};

Json fields_of(const AdminOptions& options) {
  Json fields = Json::object();
  for (const auto& [key, text] : options.texts) {
    if (!text.empty()) {
      fields[key] = text;
    }
  }
  for (const auto& [key, number] : options.numbers) {
    if (number) {
      fields[key] = *number;
    }
  }
  if (!options.drivers.empty()) {
    fields["drivers"] = options.drivers;
  }
  if (options.penalty_s) {
    fields["penalty_s"] = *options.penalty_s;
  }
  if (options.with_address) {
    fields["with_address"] = true;
  }
  return fields;
}

Result<Fetched> send_order(const AdminOptions& options, const std::string& name) {
  const std::string token = require(load_admin_token(options.token_file));
  if (token.empty()) {
    give_up(fail("there is no admin token; expected --token-file, or CHICANE_ADMIN_TOKEN"));
  }
  const Json fields = fields_of(options);
  const bool is_list = find_admin_list(name) != nullptr;
  ApiRoute route{.segments = {"admin", name}};
  for (const auto& [key, value] : fields.items()) {
    if (is_list) {
      route.query.emplace_back(key, value.get<std::string>());
    }
  }
  const std::string url = require(api_url(options.server.url, route));
  if (!names_scheme(options.server.url) && !is_loopback_url(url)) {
    give_up(
        fail("the token would cross the network unencrypted; expected https://{0}, or "
             "http://{0} on a network that you trust",
             options.server.url));
  }
  return is_list ? http_get(url, {token})
                 : http_post(url, "application/json", bytes_of(json_line(fields)), {token});
}

std::string admin_output(const std::string& name, const Json& answer, bool json) {
  const AdminList* list = find_admin_list(name);
  if (list == nullptr) {
    const std::string done = answer.at("done").get<std::string>();
    return json ? json_line(answer) : printable(done) + '\n';
  }
  std::string text;
  for (const Json& row : answer.at(list->field)) {
    text += json ? json_line(row) : printable(list->line_of(row)) + '\n';
  }
  return text.empty() && !json ? fmt::format("There are no {}.\n", list->plural) : text;
}

Exit run_admin(const AdminOptions& options, const std::string& name) {
  std::string gaps;
  const auto output = [&](const Json& answer) {
    for (const Json& one : answer.value("unanswered", Json::array())) {
      gaps += fmt::format("chicane: the list lacks server {}: {}\n",
                          printable(one.at("server").get<std::string>()),
                          printable(one.at("error").get<std::string>()));
    }
    return admin_output(name, answer, options.json);
  };
  fmt::print("{}", require(read_answer(send_order(options, name), output)));
  fmt::print(stderr, "{}", gaps);
  return gaps.empty() ? Exit::done : Exit::check_failed;
}

/// One subcommand, whose flags are named as the API's fields are.
class Order {
 public:
  Order(Command& admin, const std::string& name, const std::string& summary,
        const std::string& example = "")
      : command_(admin.subcommand(name, summary)) {
    add_server_flags(command_, options_->server);
    command_.text("--token-file", options_->token_file,
                  "A file that holds the admin token; or set CHICANE_ADMIN_TOKEN");
    command_.flag("--json", options_->json, "Print JSON");
    command_.example(fmt::format("chicane admin {} 127.0.0.1:8240{}{}", name,
                                 example.empty() ? "" : " ", example));
    command_.action([options = options_, name] { return run_admin(*options, name); });
  }

  Order& argument(const std::string& field, const std::string& help) {
    command_.required_text(field, options_->texts[field], help);
    return *this;
  }

  Order& option(const std::string& field, const std::string& help) {
    command_.text("--" + field, options_->texts[field], help);
    return *this;
  }

  /// `flag` may have dashes in front.
  Order& number(const std::string& flag, int low, int high, const std::string& help) {
    command_.number(flag, options_->numbers[flag.substr(flag.find_first_not_of('-'))], low, high,
                    help);
    return *this;
  }

  Order& seconds() {
    const double most_s = to_seconds(max_decided_penalty_us);
    command_.number("seconds", options_->penalty_s, -most_s, most_s,
                    "It may have a fraction. A negative number takes time back");
    return *this;
  }

  Order& drivers(const std::string& help) {
    command_.required_texts("drivers", options_->drivers, help);
    return *this;
  }

  Order& with_address() {
    command_.flag("--with-address", options_->with_address,
                  "Ban that driver's address as well as its key");
    return *this;
  }

  Order& driver() { return argument("driver", "The driver's name or key"); }
  Order& room() { return option("room", "Needed where several rooms could be meant"); }
  Order& championship() { return option("championship", "Needed where several could be meant"); }

  Order& ruling() {
    return room()
        .option("result", "The id of a session that has ended; without it, the running one")
        .option("reason", "It is published with the decision");
  }

  Order& entry_fields() {
    return championship()
        .option("name", "The name on the entry list")
        .number("--number", 0, max_car_number, "The car's number; 0 for none")
        .option("car", "One of the room's cars")
        .option("team", "The team's name")
        .option("class", "One of the championship's classes");
  }

 private:
  Command command_;
  std::shared_ptr<AdminOptions> options_ = std::make_shared<AdminOptions>();
};

void declare_room_orders(Command& admin) {
  Order(admin, "drivers", "Lists who is connected").room();
  const Order reload(admin, "reload",
                     "Reads the rooms and championships from the config file again");
  Order(admin, "go", "Starts the session that a room is holding", "--room league").room();
  Order(admin, "restart", "Stops the session, and starts it again").room();
  Order(admin, "skip", "Goes on to the next session").room();
  Order(admin, "pause", "Stops the session's clock").room();
  Order(admin, "resume", "Lets a paused session go on, after a countdown").room();
  Order(admin, "grid", "Sets the front of the next race's grid", "Ann Bob")
      .drivers("Names or keys, from pole position back")
      .room();
  Order(admin, "kick", "Sends a driver away", "Ann --reason ramming")
      .driver()
      .room()
      .option("reason", "The driver is told this");
  Order(admin, "chat", "Shows a room's latest chat").room();
  Order(admin, "say", "Writes in a room's chat, as race control", "'Two minutes'")
      .argument("text", "The message")
      .room();
  Order(admin, "mute", "Keeps a driver from writing in the chat", "Ann").driver().room();
  Order(admin, "unmute", "Lets a driver write again", "Ann").driver().room();
}

void declare_steward_orders(Command& admin) {
  Order(admin, "penalise", "Adds to a driver's time", "Ann 5 --reason 'Jumped the start'")
      .driver()
      .seconds()
      .ruling();
  Order(admin, "disqualify", "Puts a driver last, with no points", "Ann --reason ramming")
      .driver()
      .ruling();
  Order(admin, "drive-through", "Orders a driver through the pit lane", "Ann --reason blocking")
      .driver()
      .room()
      .option("reason", "The room's chat shows it");
  Order(admin, "safety-car", "Calls the virtual safety car, or ends it", "on")
      .argument("state", "on or off")
      .room();
  Order(admin, "decisions", "Lists the stewards' decisions")
      .room()
      .option("result", "Only those about this session");
  Order(admin, "withdraw", "Takes a decision back", "12")
      .number("decision", 1, most_numbered, "Its number in the list of decisions")
      .room()
      .option("reason", "It is published with the withdrawal");
  Order(admin, "reports", "Lists the moments that drivers have reported").room();
  Order(admin, "close-report", "Takes a report off that list", "3")
      .number("report", 1, most_numbered, "Its number");
}

void declare_championship_orders(Command& admin) {
  Order(admin, "sign-ups", "Lists who is waiting for a place on an entry list").championship();
  Order(admin, "approve", "Puts a driver who signed up on the entry list", "Ann")
      .driver()
      .entry_fields();
  Order(admin, "reject", "Turns a sign-up down", "Ann").driver().championship();
  Order(admin, "enter", "Adds a driver to the entry list, or changes an entry", "Ann --number 7")
      .driver()
      .option("key", "For a driver whom the server does not know by name")
      .entry_fields();
  Order(admin, "remove-entry", "Takes a driver off the entry list", "Ann").driver().championship();
  Order(admin, "count", "Makes a stored race or qualifying count for a round",
        "2 20260314-150926-535-main")
      .number("round", 1, max_rounds, "From 1")
      .argument("result", "The session's id")
      .championship();
}

void declare_removal_orders(Command& admin) {
  Order(admin, "ban", "Sends a driver away for good", "Ann --with-address")
      .argument("target", "A driver's name, a key or an IP address")
      .room()
      .with_address()
      .option("reason", "For the list of bans");
  const Order bans(admin, "bans", "Lists the bans");
  Order(admin, "unban", "Lifts a ban", "192.0.2.7")
      .argument("target", "A name, a key or an address from the list of bans");
  Order(admin, "remove-laps", "Takes a driver off every leaderboard", "Ann").driver().room();
  Order(admin, "remove-lap", "Takes one lap off its board", "GHOST_ID")
      .argument("id", "The lap's ghost_id");
  Order(admin, "readmit-lap", "Lets a removed lap be uploaded again", "GHOST_ID")
      .argument("id", "The ghost id that the upload's refusal names");
  Order(admin, "remove-result", "Deletes a session's results and replay",
        "20260314-150926-535-main")
      .argument("id", "The session's id");
}

}  // namespace

void declare_admin(Command command) {
  command.example("CHICANE_ADMIN_TOKEN=... chicane admin kick 127.0.0.1:8240 'Bot 3'");
  declare_room_orders(command);
  declare_steward_orders(command);
  declare_championship_orders(command);
  declare_removal_orders(command);
}

}  // namespace chicane
