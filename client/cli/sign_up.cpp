// chicane sign-up: asks for a bot's place on an entry list. People sign up on the page.
#include "client/cli/commands.hpp"
#include "client/cli/server_api.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/formats/league/season.hpp"
#include "shared/formats/league/signed_request.hpp"

namespace chicane {
namespace {

struct SignUpOptions {
  ServerFlags server;
  std::string championship;
  std::string name = "Bot";
  std::optional<int> number;
  std::string car;
  std::string team;
  std::string car_class;
  std::string key_file;
  bool json = false;
};

Exit run_sign_up(const SignUpOptions& options) {
  require(check_name(options.name), "--name");
  const KeyPair key = require(load_user_key(options.key_file)).derive(options.name);
  ServerApi server(options.server);
  const auto challenge_in = [](const Json& info) {
    return info.at("challenge").get<std::string>();
  };
  const Json statement{
      {"challenge", require(read_answer(server.get({.segments = {"server"}}), challenge_in))},
      {"championship", options.championship},
      {"name", options.name},
      {"number", options.number ? Json(*options.number) : Json()},
      {"car", options.car},
      {"team", options.team},
      {"class", options.car_class}};
  const Result<Fetched> answer =
      server.post({.segments = {"championships", options.championship, "sign-ups"}},
                  "application/json", bytes_of(sign_request(sign_up_purpose, statement, key)));
  const Json taken = require(read_answer(answer, [](const Json& json) { return json; }));
  if (options.json) {
    print_json(taken);
  } else {
    fmt::print("{} has signed up, and waits for an admin to approve.\n", options.name);
  }
  return Exit::done;
}

}  // namespace

void declare_sign_up(Command command) {
  SignUpOptions& options = set_action(command, run_sign_up);
  command.example("chicane sign-up localhost:8240 winter --name Ann --number 7 --team Red");
  add_server_flags(command, options.server);
  command.required_text("championship", options.championship, "Its name");
  command.text("--name", options.name, "The name that the bot joins with, which decides its key");
  command.number("--number", options.number, 1, max_car_number, "The car's number");
  command.text("--car", options.car, "One of the room's cars");
  command.text("--team", options.team, "The team's name");
  command.text("--class", options.car_class, "One of the championship's classes");
  command.text("--key", options.key_file,
               "Derives the bot's key from this file, and not from your own");
  command.flag("--json", options.json, "Prints one JSON object");
}

}  // namespace chicane
