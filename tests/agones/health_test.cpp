// Health, with the real threads and a real stall.

#include <future>

#include <doctest/doctest.h>

#include "server/agones/health_reporter.hpp"
#include "server/http/http_server.hpp"
#include "shared/io/network.hpp"
#include "tests/server/simulation.hpp"
#include "tests/support/await_that.hpp"
#include "tests/support/must.hpp"

namespace chicane::test {
namespace {

using namespace std::chrono_literals;

TEST_CASE("no health is reported while one room thread or the network thread is stalled") {
  const Address loopback = must(parse_address("127.0.0.1", 0));
  Metrics metrics;
  std::atomic<int> reports = 0;
  const std::unique_ptr<HttpServer> sidecar = must(HttpServer::bind({loopback}, metrics));
  Router router;
  router.add("POST", "/health",
             [&](const HttpRequest& /*request*/, const Reply& reply) {
               ++reports;
               reply(text_response("application/json", "{}"));
             },
             {.max_body_bytes = 2});
  sidecar->start(std::move(router));

  std::vector<RoomSettings> settings(2, ring_room(Mode::race, Pace::realtime, 1));
  settings.back().name = "second";
  RoomRegistry registry(revise_rooms({}, settings));
  NetworkThread network(registry, server_key(), {}, {}, metrics);
  network.ignore_stop_signals();
  must(network.listen(loopback));
  RoomManager rooms(
      registry, 2, [](const RoomSettings& /*room*/) { return std::make_unique<RoomObserver>(); },
      metrics);
  rooms.start(std::bind_front(&NetworkThread::send, &network));
  const std::jthread network_thread([&](const std::stop_token& stop) {
    const std::stop_callback on_stop(stop, [&] { network.stop(); });
    network.run(rooms);
  });
  const HealthReporter health(Sidecar(sidecar->local_address().port), 1s, rooms, network);

  await_that([&] { return reports > 0; });
  for (const bool stalls_room : {true, false}) {
    CAPTURE(stalls_room);
    std::promise<void> release;
    std::atomic<bool> is_stalled = false;
    const auto stall = [&is_stalled, released = release.get_future().share()](auto& /*part*/,
                                                                              Instant /*now*/) {
      is_stalled = true;
      released.wait();
    };
    if (stalls_room) {
      rooms.post(registry.get()->rooms.back().id, stall);
    } else {
      network.post(stall);
    }
    await_that([&] { return is_stalled.load(); });
    // One report may be about the time before the stall. Three are due while it lasts.
    const int most = reports + 1;
    const Instant stall_ends = Network::now() + 1300ms;
    await_that([&] { return Network::now() > stall_ends; });
    CHECK(reports <= most);
    release.set_value();
    await_that([&] { return reports > most; });
  }
}

}  // namespace
}  // namespace chicane::test
