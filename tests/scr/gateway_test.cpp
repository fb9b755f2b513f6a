// `chicane scr` as a bot meets it: real programs, and plain sockets on loopback.

#include <array>
#include <csignal>
#include <deque>

#include <arpa/inet.h>
#include <doctest/doctest.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/e2e/hosting.hpp"
#include "tests/scr/stock_bot.hpp"
#include "tests/support/contains.hpp"

namespace chicane::test {
namespace {

class ScrSocket {
 public:
  /// Says hello, and is identified.
  explicit ScrSocket(const Json& port) : socket_(::socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in to{.sin_family = AF_INET,
                         .sin_port = htons(port.get<std::uint16_t>()),
                         .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const timeval limit{.tv_sec = patience.count()};
    REQUIRE(connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to) == 0);
    REQUIRE(setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit) == 0);
    say_hello();
  }
  ~ScrSocket() { close(socket_); }
  ScrSocket(const ScrSocket&) = delete;
  ScrSocket& operator=(const ScrSocket&) = delete;

  void say_hello() const {
    say("SCR(init -90 -75 -60 -45 -30 -20 -15 -10 -5 0 5 10 15 20 30 45 60 75 90)");
    REQUIRE(hear() == "***identified***");
  }

  void say(const std::string& text) const { send(socket_, text.data(), text.size(), 0); }

  std::string hear() const {
    std::array<char, 2000> buffer{};
    const ssize_t size = recv(socket_, buffer.data(), buffer.size(), 0);
    return scr_text({buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))});
  }

 private:
  int socket_;
};

struct ScrProgram {
  explicit ScrProgram(Arguments flags)
      : process("chicane", with_basics(std::move(flags))), listening(process.read_json()) {
    REQUIRE(listening.at("event") == "listening");
  }

  static Arguments with_basics(Arguments flags) {
    flags.insert(flags.begin(), {"scr", "--port", "0", "--json"});
    return flags;
  }

  /// Has a stock bot drive on every port until the shutdown. Gives each one's last sensors.
  std::vector<ScrReading> race(double cruise_kph = 50) const {
    std::deque<ScrSocket> bots;
    for (const Json& port : listening.at("ports")) {
      bots.emplace_back(port);
    }
    std::vector<ScrReading> last(bots.size(), ScrReading(""));
    for (std::size_t turn = 0, ended = 0; ended < bots.size(); ++turn) {
      const std::size_t bot = turn % bots.size();
      if (const std::string text = bots[bot].hear(); text == "***shutdown***") {
        ++ended;
      } else {
        last[bot] = ScrReading(text);
        bots[bot].say(stock_action(last[bot], bot == 0 ? cruise_kph : 0.8 * cruise_kph));
      }
    }
    return last;
  }

  Json result() { return succeeded(process.wait()).json_lines().back(); }

  Process process;
  Json listening;
};

TEST_CASE("two stock bots finish a local race, and its replay verifies") {
  const ScratchFolder folder;
  ScrProgram gateway({"--track", ring_track(), "--laps", "1", "--count", "2", "--out",
                      (folder / "race.replay").string()});
  const std::vector<ScrReading> last = gateway.race();
  const Json result = gateway.result();
  check_replay(result);
  CHECK(standing_of(result, "SCR 2").at("status") == "finished");
  CHECK(last[0]("racePos") == 1);
  CHECK(last[1]("racePos") == 2);

  // The winner has driven on since its finish.
  const double total_s = standing_of(result, "SCR 1").at("total_s");
  const double race_s = result.at("ticks").get<double>() / 240 - 3;
  CHECK(last[0]("lastLapTime") == doctest::Approx(total_s));
  CHECK(std::abs(last[0]("curLapTime") - (race_s - total_s)) < 0.025);
}

TEST_CASE("a bot's race on a stepped server is bit for bit its local one, and ends the same way") {
  ScrProgram local({"--track", ring_track(), "--laps", "1"});
  Host host({"--track", ring_track(), "--laps", "1", "--pace", "stepped", "--wait-for", "1"});
  ScrProgram remote({"--server", host.address});
  CHECK(local.race()[0].values == remote.race()[0].values);
  const Json hash = host.server.read_json().at("final_hash");
  CHECK(local.result().at("final_hash") == hash);
  CHECK(remote.result().at("final_hash") == hash);
}

TEST_CASE("a stock bot laps the default track at 150 km/h, with no brakes and no damage") {
  ScrProgram gateway({"--laps", "1"});
  CHECK(gateway.race(150)[0]("damage") == 0);
  CHECK(standing_of(gateway.result(), "SCR").at("status") == "finished");
}

TEST_CASE("a race that is given up says so, locally and on a server") {
  const Host host({"--track", ring_track(), "--laps", "1", "--pace", "stepped", "--wait-for", "1"});
  for (const Arguments& flags :
       {Arguments{"--server", host.address}, Arguments{"--track", ring_track()}}) {
    ScrProgram gateway(flags);
    const ScrSocket bot(gateway.listening.at("port"));
    CHECK(ScrReading(bot.hear())("curLapTime") == doctest::Approx(-0.98).epsilon(0.01));
    for (bot.say("(brake 1)"); bot.hear() != "***shutdown***";) {
      bot.say("(brake 1)");
    }
    CHECK(succeeded(gateway.process.wait()).err ==
          Contains("the race was given up, since no car gained ground for 120 s"));
  }
}

TEST_CASE("several bots share a stepped server") {
  Host host(
      {"--track", ring_track(), "--laps", "1", "--pace", "stepped", "--wait-for", "2", "--once"});
  ScrProgram gateway({"--server", host.address, "--count", "2", "--name", "Team"});
  gateway.race();
  const Json result = host.server.read_json();
  CHECK(standing_of(result, "Team 1").at("status") == "finished");
  CHECK(gateway.result().at("final_hash") == result.at("final_hash"));
}

TEST_CASE("a restart in a time trial is a new run") {
  Host host({"--track", ring_track(), "--mode", "time-trial", "--pace", "stepped"});
  ScrProgram gateway({"--server", host.address});
  const ScrSocket bot(gateway.listening.at("port"));
  const ScrReading first(bot.hear());
  CHECK(first("curLapTime") > 0);
  for (ScrReading sensors = first; sensors("distRaced") < 30; sensors = ScrReading(bot.hear())) {
    bot.say(stock_action(sensors));
  }
  bot.say("(meta 1)");
  REQUIRE(bot.hear() == "***restart***");
  bot.say_hello();
  const ScrReading again(bot.hear());
  CHECK(again("curLapTime") == first("curLapTime"));
  CHECK(std::abs(again("distFromStart") - first("distFromStart")) < 0.5);
}

TEST_CASE("in real time the race goes on without a silent bot, whose car is braked") {
  Host host({"--track", ring_track(), "--mode", "time-trial"});
  ScrProgram gateway({"--server", host.address, "--timeout-s", "0"});
  const ScrSocket bot(gateway.listening.at("port"));
  ScrReading sensors(bot.hear());
  const auto read_on = [&] {
    const double before_s = sensors("curLapTime");
    sensors = ScrReading(bot.hear());
    REQUIRE(sensors("curLapTime") != before_s);
  };
  for (; sensors("speedX") < 20; read_on()) {
    bot.say(stock_action(sensors));
  }
  while (sensors("speedX") > 1) {
    read_on();
  }
  CHECK(sensors("damage") == 0);

  host.server.signal(SIGTERM);
  while (bot.hear() != "***shutdown***") {
  }
  CHECK(gateway.result().at("hash_mismatches") == 0);
}

TEST_CASE("a bot that hangs is dropped from a stepped race, which then ends") {
  Host host({"--track", ring_track(), "--laps", "1", "--pace", "stepped", "--wait-for", "1",
             "--bots", "1", "--once"});
  for (const Arguments& flags : {Arguments{"--server", host.address, "--timeout-s", "0.1"},
                                 Arguments{"--track", ring_track(), "--timeout-s", "0.1"}}) {
    ScrProgram gateway(flags);
    const ScrSocket bot(gateway.listening.at("port"));
    CHECK(bot.hear() == Contains("(angle "));
    CHECK(bot.hear() == "***shutdown***");
    CHECK(succeeded(gateway.process.wait()).err == Contains("dropped after 0.1 s"));
  }
  CHECK(standing_of(host.server.read_json(), "SCR").at("status") == "retired");
}

TEST_CASE("a refusal by the server ends the gateway, and its bots are told") {
  const Host host({"--track", ring_track()});
  ScrProgram gateway({"--server", host.address + "/nowhere", "--count", "2"});
  const ScrSocket bot(gateway.listening.at("port"));
  CHECK(bot.hear() == "***shutdown***");
  check_refusal(gateway.process.wait(), "nowhere");
}

TEST_CASE("flags that cannot work are refused") {
  const ScrProgram first({"--track", ring_track()});
  const std::string port = first.listening.at("port").dump();
  check_refusal(run("chicane", {"scr", "--track", ring_track(), "--port", port}), "cannot listen");
  check_refusal(run("chicane", {"scr", "--port", "65535", "--count", "2"}), "go past 65535");
  check_refusal(run("chicane", {"scr", "--server", "127.0.0.1:" + port, "--laps", "2"}),
                "--laps is for a local race");
  check_refusal(run("chicane", {"scr", "--track", ring_track(), "--out", ring_track()}), "--out");
}

}  // namespace
}  // namespace chicane::test
