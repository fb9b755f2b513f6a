// Passwords, pinned keys, bans, limits and changes of address, with the real programs.

#include <algorithm>
#include <array>
#include <atomic>
#include <thread>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/base/format.hpp"
#include "shared/crypto/key_store.hpp"
#include "shared/io/network.hpp"
#include "tests/e2e/hosting.hpp"

namespace chicane::test {
namespace {

struct Files {
  std::string file(std::string_view name, std::string_view text) const {
    REQUIRE(write_file(folder / name, text));
    return (folder / name).string();
  }

  ScratchFolder folder;
};

/// Between one bot and a server, like a router that keeps giving the bot another port. It drops
/// what the server sends to the old one, sends each of the bot's packets twice, and adds a damaged
/// copy.
class RestlessRouter {
 public:
  explicit RestlessRouter(const Host& host)
      : server_(*parse_address("127.0.0.1", host.listening.at("port"))) {
    front_ = *network_.listen(*parse_address("127.0.0.1", 0),
                              [this](auto& from, ByteView bytes) { pass_up(from, bytes); });
    for (std::size_t port = 0; port < backs_.size(); ++port) {
      backs_[port] = *network_.connect(server_, [this, port](auto& /*from*/, ByteView bytes) {
        if (port == moves) {
          read(bytes);
          network_.send(front_, bot_, bytes);
        }
      });
    }
    address = format_address(network_.local_address(front_));
    thread_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        network_.wait_until(Network::now() + std::chrono::milliseconds(20));
      }
    });
  }

  std::string address;
  std::atomic<std::size_t> moves = 0;
  std::atomic<bool> saw_name = false;

 private:
  void read(ByteView bytes) {
    saw_name = saw_name || !std::ranges::search(bytes, std::string_view("Annabel")).empty();
  }

  void pass_up(const Address& from, ByteView bytes) {
    bot_ = from;
    read(bytes);
    moves = std::min(++packets_ / 200, backs_.size() - 1);
    Bytes damaged(bytes.begin(), bytes.end());
    damaged.back() ^= 1U;
    for (const ByteView datagram : {bytes, bytes, ByteView(damaged)}) {
      network_.send(backs_[moves], server_, datagram);
    }
  }

  Address server_;
  Address bot_;
  Network network_{StopSignals::left_alone};
  Network::Socket front_ = 0;
  std::array<Network::Socket, 4> backs_{};
  std::size_t packets_ = 0;
  std::jthread thread_;
};

TEST_CASE_FIXTURE(Files, "a room with a password takes only those who know it") {
  Host host(
      {"--track", ring_track(), "--wait-for", "2", "--password-file", file("a", "sé same\n")});
  check_refusal(run("chicane", host.bots()), "the room needs a password");
  check_refusal(run("chicane", host.bots({"--password-file", file("b", "sesame")})),
                "the password is wrong");
  check_refusal(run("chicane", host.bots({"--password-file", file("c", "\n")})),
                "c: not a password file");
  const Process bot("chicane", host.bots({"--password-file", file("d", "\uFEFFsé same\r\n")}));
  host.server.await_log("Bot joined");
}

TEST_CASE_FIXTURE(Files, "a bot joins only the server whose key it pins") {
  Host host({"--track", ring_track(), "--wait-for", "3"});
  const std::string key = host.listening.at("key");
  const std::string other = format_hex(KeyPair(KeySeed{}).public_key());
  const std::string mismatch = "the server's key is " + key + "; expected " + other;
  check_refusal(run("chicane", host.bots({"--server-key", other})), mismatch);
  check_refusal(run("chicane", host.bots({"--server-key", "league"})), "no server is called");

  const Environment user{{"XDG_CONFIG_HOME", folder.path().string()}};
  succeeded(run("chicane", {"key", "trust", other, "--name", host.address}, user));
  succeeded(run("chicane", {"key", "trust", key, "--name", "league"}, user));
  check_refusal(run("chicane", host.bots(), user), mismatch);
  const std::string port = host.address.substr(host.address.rfind(':'));
  const std::string third = format_hex(KeyPair(KeySeed{1}).public_key());
  succeeded(run("chicane", {"key", "trust", third, "--name", "localhost" + port}, user));
  check_refusal(run("chicane", {"bot", "LocalHost" + port}, user), "; expected " + third);
  const Process bot("chicane", host.bots({"--server-key", "league"}), user);
  host.server.await_log("Bot joined");
}

TEST_CASE_FIXTURE(Files, "a banned key and a banned address are each told so") {
  const KeyPair owner(KeySeed{1});
  REQUIRE(save_key(folder / "owner.key", owner));
  const std::string eve = format_hex(owner.derive("Eve").public_key());
  Host by_key(
      {"--track", ring_track(), "--bans", file("keys", "# Rams.\r\n" + eve + " # Eve\r\n")});
  const auto as = [&](const std::string& name) {
    return by_key.bots({"--key", (folder / "owner.key").string(), "--name", name});
  };
  check_refusal(run("chicane", as("Eve")), "this key is banned from the server");
  const Process ann("chicane", as("Ann"));
  by_key.server.await_log("Ann connects from 127.0.0.1 with key " +
                          format_hex(owner.derive("Ann").public_key()));

  const Host by_address({"--track", ring_track(), "--bans", file("addresses", "127.0.0.1")});
  check_refusal(run("chicane", by_address.bots()), "this address is banned from the server");

  check_refusal(run("chicane-server", {"--bans", file("bad", "\n127.0.0.1:5\n"), "--port", "0",
                                       "--data", (folder / "data").string()}),
                "bad: line 2: cannot ban");
}

TEST_CASE("a full room and a crowded address are each told so") {
  Host full({"--track", "oval", "--bots", "62", "--wait-for", "2"});
  check_refusal(run("chicane", full.bots({"--count", "3"})), "the room is full, with 64 drivers");

  Host crowded({"--track", ring_track(), "--wait-for", "2", "--max-per-address", "1"});
  const Process first("chicane", crowded.bots());
  crowded.server.await_log("Bot joined");
  check_refusal(run("chicane", crowded.bots({"--name", "Ann"})),
                "the server takes no more connections from this address");
}

TEST_CASE("a race goes on through changes of address, replays and damage, and cannot be read") {
  Host host(
      {"--track", ring_track(), "--pace", "stepped", "--wait-for", "1", "--laps", "1", "--once"});
  const RestlessRouter router(host);
  const Finished bot = run("chicane", {"bot", router.address, "--name", "Annabel", "--json"});
  const Json result = host.server.read_json();
  check_bots_agree(bot, 1, result);
  CHECK(standing_of(result, "Annabel").at("status") == "finished");
  CHECK(router.moves == 3);
  CHECK_FALSE(router.saw_name);
}

}  // namespace
}  // namespace chicane::test
