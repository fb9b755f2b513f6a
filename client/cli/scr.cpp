// `chicane scr`: the flags of the SCR gateway, and what it reports.

#include <cstdio>
#include <limits>
#include <vector>

#include "client/cli/commands.hpp"
#include "client/cli/driver_flags.hpp"
#include "client/cli/verdict_report.hpp"
#include "client/join/join_options.hpp"
#include "client/scr/gateway.hpp"
#include "client/scr/local_race.hpp"
#include "client/scr/remote_team.hpp"
#include "shared/base/format.hpp"
#include "shared/cli/content_options.hpp"

namespace chicane {
namespace {

constexpr int highest_scr_port = std::numeric_limits<std::uint16_t>::max();

struct ScrFlags {
  JoinOptions join{.name = "SCR"};
  std::string listen = "127.0.0.1";
  int port = 3001;
  int count = 1;
  double timeout_s = 10;
  bool json = false;
  // Of a local race.
  /// Stock bots brake by rules of thumb that were tuned for TORCS, and crash on the circuit.
  ContentOptions content{.track = "oval"};
  int laps = 3;
  double fuel_rate = 0;
  int bots = 0;
  std::uint64_t seed = 0;
  std::string out;
};

Instant scr_patience(double timeout_s) {
  return timeout_s == 0 ? never
                        : std::chrono::ceil<Instant>(std::chrono::duration<double>(timeout_s));
}

/// Opens the sockets, and says so.
void open_scr_gateway(ScrGateway& gateway, const ScrFlags& flags) {
  const Address first =
      require(parse_address(flags.listen, static_cast<std::uint16_t>(flags.port)), "--listen");
  const std::vector<Address> addresses = require(gateway.listen(first));
  Json numbers = Json::array();
  for (const Address& local : addresses) {
    numbers.push_back(local.port);
    if (!flags.json) {
      fmt::print("Waiting for an SCR bot on UDP {}.\n", format_address(local));
    }
  }
  if (flags.json) {
    print_json({{"event", "listening"}, {"port", numbers.front()}, {"ports", numbers}});
  }
  std::fflush(stdout);
}

ScrRaceSetup scr_race_setup(const ScrFlags& flags) {
  std::vector<std::string> names = require(numbered_names(flags.join.name, flags.count));
  for (int number = 1; number <= flags.bots; ++number) {
    names.push_back(fmt::format("Built-in {}", number));
  }
  ContentOptions content = flags.content;
  content.car = flags.join.car.empty() ? content.car : flags.join.car;
  const Scene scene = require(resolve_scene(content));
  return ScrRaceSetup{.venue = {scene.track, scene.models},
                      .laps = static_cast<std::uint32_t>(flags.laps),
                      .fuel_rate = static_cast<float>(flags.fuel_rate),
                      .names = std::move(names),
                      .seed = flags.seed,
                      .owner = key_to_sign(flags.out, flags.join.key_file, content),
                      .replay_file = flags.out};
}

void report_scr_race(const ScrLocalRace& race, const ScrFlags& flags) {
  const Heat& heat = race.heat();
  std::vector<Standing> standings;
  for (const ClassifiedDriver& driver : classify(heat.race(), heat.world())) {
    standings.push_back(driver.standing);
  }
  if (flags.json) {
    print_json({{"event", "result"},
                {"ticks", heat.tick()},
                {"final_hash", format_hash(heat.hash())},
                {"replay", flags.out.empty() ? Json() : Json(flags.out)},
                {"standings", standings_json(race.entrants(), standings)}});
  } else {
    fmt::print("{}Hash {} after {} ticks.\n", describe_standings(race.entrants(), standings),
               format_hash(heat.hash()), heat.tick());
  }
}

Outcome host_scr_race(ScrGateway& gateway, const ScrFlags& flags) {
  ScrLocalRace race = require(ScrLocalRace::prepare(scr_race_setup(flags), gateway.ports()));
  open_scr_gateway(gateway, flags);
  Status status;
  while (status && !race.has_ended()) {
    gateway.network().wait_until(race.next_wake(Network::now()));
    status = gateway.network().is_stopping() ? race.stop() : race.update(Network::now());
    gateway.flush();
  }
  CHICANE_TRY(status);
  if (race.heat().tick() > 0) {
    report_scr_race(race, flags);
  }
  return Exit::done;
}

void report_scr_client(const LockstepClient& client, bool json) {
  const ClientTally tally = client.tally();
  if (json) {
    print_json({{"event", "result"},
                {"name", client.driver().name},
                {"laps", tally.laps},
                {"ticks", tally.ticks},
                {"final_hash", format_hash(tally.final_hash)},
                {"hash_mismatches", tally.hash_mismatches}});
  } else {
    fmt::print("{}: laps {}, hash {}, {} desyncs\n", client.driver().name, tally.laps,
               format_hash(tally.final_hash), tally.hash_mismatches);
  }
}

Outcome conclude_scr_team(const ScrRemoteTeam& team, const ScrFlags& flags) {
  Outcome outcome = Exit::done;
  for (const LockstepClient* client : team.starters()) {
    report_scr_client(*client, flags.json);
    if (client->state() == ClientState::failed) {
      outcome = within(flags.join.server, within(client->driver().name, client->error()));
    } else if (outcome && client->tally().hash_mismatches > 0) {
      outcome = Exit::check_failed;
    }
  }
  return outcome;
}

Outcome join_scr_bots(ScrGateway& gateway, const ScrFlags& flags) {
  const JoinPlan plan = require(plan_join(flags.join, flags.count));
  open_scr_gateway(gateway, flags);
  ScrRemoteTeam team(gateway, plan);
  CHICANE_TRY(within(flags.join.server, team.race()));
  return conclude_scr_team(team, flags);
}

void check_scr_flags(const Command& command, const ScrFlags& flags) {
  const bool joins = !flags.join.server.empty();
  std::vector<const char*> local_flags{"--track", "--laps", "--fuel-rate",
                                       "--bots",  "--seed", "--out"};
  local_flags.insert(local_flags.end(), track_option_flags.begin(), track_option_flags.end());
  for (const char* flag : local_flags) {
    if (joins && command.has(flag)) {
      give_up(fail("{} is for a local race; with --server, the server decides", flag));
    }
  }
  for (const char* flag : {"--password-file", "--server-key"}) {
    if (!joins && command.has(flag)) {
      give_up(fail("{} needs --server", flag));
    }
  }
  if (flags.count + flags.bots > static_cast<int>(max_seats)) {
    give_up(fail("--count and --bots make {} cars; expected at most {}", flags.count + flags.bots,
                 max_seats));
  }
  if (flags.port + flags.count - 1 > highest_scr_port) {
    give_up(
        fail("--port: {} ports from {} on go past {}", flags.count, flags.port, highest_scr_port));
  }
}

Outcome run_scr(const Command& command, const ScrFlags& flags) {
  check_scr_flags(command, flags);
  ScrGateway gateway(flags.count, scr_patience(flags.timeout_s));
  Outcome outcome =
      flags.join.server.empty() ? host_scr_race(gateway, flags) : join_scr_bots(gateway, flags);
  // However the race ends, no bot is left waiting.
  gateway.close();
  return outcome;
}

}  // namespace

void declare_scr(Command command) {
  const auto flags = std::make_shared<ScrFlags>();
  command.text("--server", flags->join.server, "HOST:PORT[/ROOM]; without it, the race is local");
  command.number("--port", flags->port, 0, highest_scr_port,
                 "The first bot's UDP port; 0 picks free ones");
  command.number("--count", flags->count, 1, max_seats, "How many SCR bots, each on the next port");
  command.text("--listen", flags->listen, "An IP address; 0.0.0.0 lets in bots on other machines");
  command.number("--timeout-s", flags->timeout_s, 0, 86'400,
                 "Drops a bot that is silent for this long; 0 never does");
  add_join_flags(command, flags->join);
  add_track_flags(command, flags->content);
  command.number("--laps", flags->laps, 1, max_race_laps, "The length of a local race");
  command.number("--fuel-rate", flags->fuel_rate, 0, max_use_rate,
                 "Its fuel burns at this multiple of the real rate; 0 is no fuel");
  command.number("--bots", flags->bots, 0, max_seats - 1, "Built-in drivers in a local race");
  command.number("--seed", flags->seed, 0, std::numeric_limits<std::uint32_t>::max(),
                 "Varies their pace a little");
  command.text("--out", flags->out, "Saves the replay of a local race here");
  command.flag("--json", flags->json, "Prints one JSON object for each event");
  command.example("chicane scr --laps 2 --bots 3 --out race.replay");
  command.example("chicane scr --server 127.0.0.1:7240 --count 2");
  command.action([command, flags] { return run_scr(command, *flags); });
}

}  // namespace chicane
