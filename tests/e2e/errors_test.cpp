// What goes wrong for the users of the two programs gets one line and the right exit status.

#include <algorithm>
#include <csignal>
#include <functional>
#include <thread>

#include <doctest/doctest.h>

#include "shared/base/files.hpp"
#include "shared/formats/content/cars/load_car.hpp"
#include "shared/io/network.hpp"
#include "tests/e2e/hosting.hpp"
#include "tests/support/contains.hpp"
#include "tests/support/ring_track.hpp"
#include "tests/support/track_from_text.hpp"
#include "tests/support/whole_server.hpp"

namespace chicane::test {
namespace {

RoomSettings stepped_room() {
  std::vector<std::string> warnings;
  const auto track = track_from_text(ring_track_csv(), "ring.csv");
  const auto car = load_car(std::string(default_car_name), warnings);
  return {.tracks = {*track},
          .cars = {*car},
          .pace = Pace::stepped,
          .sessions = {{.laps = 1}},
          .wait_for = 1,
          .once = true};
}

/// A server of the real parts, on a thread of its own, that edits its messages before it seals
/// them.
class FaultyServer {
 public:
  using Edit = std::function<void(Message&)>;

  explicit FaultyServer(const Edit& edit) {
    server_.edit = [edit](OutgoingMessage& post) {
      Message message = *decode_message(*post.message);
      edit(message);
      post.message = encode_message(message);
    };
    socket_ = *network_.listen(*parse_address("127.0.0.1", 0), [this](auto& from, ByteView bytes) {
      server_.receive(from, bytes, Network::now());
    });
    address_ = format_address(network_.local_address(socket_));
    thread_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        take_turn(Network::now());
      }
    });
  }

  Finished run_bot(const std::string& reports = "unused") const {
    return run("chicane", {"bot", address_, "--json", "--reports", reports});
  }

 private:
  void take_turn(Instant now) {
    for (const Datagram& datagram : server_.update(now)) {
      network_.send(socket_, datagram.address, datagram.bytes);
    }
    network_.wait_until(std::min(server_.next_wake(), now + std::chrono::milliseconds(20)));
  }

  RoomObserver observer_;
  WholeServer server_{{stepped_room()}, KeyPair(KeySeed{1}), Secret{2}, observer_};
  Network network_{StopSignals::left_alone};
  Network::Socket socket_ = 0;
  std::string address_;
  std::jthread thread_;
};

void spoil_hash(Message& message) {
  auto* frames = std::get_if<message::Frames>(&message);
  if (frames != nullptr && frames->receipt.received_before == 1001) {
    frames->hash ^= 1U;
  }
}

TEST_CASE("a server that cannot start says why") {
  const ScratchFolder folder;
  const auto start = [&](Arguments flags) {
    flags.insert(flags.end(), {"--data", (folder / "data").string()});
    return run("chicane-server", flags);
  };
  const Host first({"--track", ring_track()});
  check_refusal(start({"--track", ring_track(), "--port", first.listening["port"].dump()}),
                "cannot listen on UDP " + first.address + ": Address already in use");
  check_refusal(run("chicane-server", {"--port", "0", "--http-port", "0", "--data", first.data}),
                "another server is using this folder");
  check_refusal(start({"--track", (folder / "missing.csv").string()}), "missing.csv");
  check_refusal(start({"--listen", "127.0.0.1:7240"}), "--listen: '127.0.0.1:7240' is no IP");
  check_refusal(start({"--bots", "60", "--wait-for", "5"}), "expected at most 64");
  check_refusal(start({"--track", ring_track(), "--bots", "31"}), "expected at most 30");
  check_refusal(start({"--laps", "0"}), "--laps is '0'");

  REQUIRE(write_file(folder / "file", "not a folder"));
  check_refusal(run("chicane-server",
                    {"--track", ring_track(), "--port", "0", "--data", (folder / "file").string()}),
                (folder / "file").string());
}

TEST_CASE("a bot that cannot join says why") {
  Host host({"--track", ring_track(), "--wait-for", "3"});
  const Process first("chicane", host.bots({"--name", "Ann"}));
  host.server.await_log("Ann joined");
  const ScratchFolder other_user;

  check_refusal(
      run("chicane", host.bots({"--name", "Ann"}), {{"XDG_CONFIG_HOME", other_user.path()}}),
      "the name 'Ann' is taken");
  check_refusal(run("chicane", host.bots({"--name", "two\nlines"})), "--name");
  check_refusal(run("chicane", {"bot", host.address + "/attic"}), "no such room");
  check_refusal(run("chicane", {"bot", "127.0.0.1"}), "expected HOST:PORT[/ROOM]");

  const FaultyServer newer([](Message& message) {
    if (auto* challenge = std::get_if<message::Challenge>(&message)) {
      challenge->version = 2;
    }
  });
  check_refusal(newer.run_bot(), "the server speaks protocol version 2");
}

TEST_CASE("bots give up on a server that goes silent, and on one that never answers") {
  Host host({"--track", ring_track(), "--wait-for", "3"});
  Process inside("chicane", host.bots({"--count", "2"}));
  host.server.await_log("Bot 1 joined");
  host.server.await_log("Bot 2 joined");
  // Stopped and not killed, so that the port stays this test's own.
  host.server.signal(SIGSTOP);

  const Finished outside = run("chicane", host.bots({"--count", "3", "--name", "Late"}));
  check_refusal(outside, host.address + ": no answer in 5 s");
  CHECK(outside.out.empty());
  check_refusal(inside.wait(), host.address + ": the server has been silent for 10 s");
}

TEST_CASE("a bot whose hash differs from the server's saves a report, races on, and exits with 1") {
  const ScratchFolder folder;
  const Finished bot = FaultyServer(spoil_hash).run_bot((folder / "new").string());
  CHECK(bot.status == 1);
  CHECK(bot.json().at("hash_mismatches") == 1);
  CHECK(bot.err == Contains("the hash at tick 1004"));
  CHECK(bot.json().at("snapshots") == 1);
  CHECK(bot.json().at("laps") == 1);
  const std::filesystem::directory_iterator report(folder / "new");
  CHECK(bot.err == Contains(report->path().string()));
  CHECK(Json::parse(*read_file(report->path(), 1U << 20U)).at("noticed_tick") == 1004);
}

}  // namespace
}  // namespace chicane::test
