#include "server/agones/health_reporter.hpp"

#include "server/agones/trouble_log.hpp"
#include "server/base/sleep_for.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

/// Two reports fit in a period, and even an idle room thread turns between any two.
Instant health_interval(std::chrono::seconds period) {
  constexpr std::chrono::seconds longest{2};
  const Instant share = Instant(period) * 2 / 5;
  return period.count() > 0 ? std::min<Instant>(share, longest) : longest;
}

void report_health(const Sidecar& sidecar, Instant interval, const RoomManager& rooms,
                   NetworkThread& network, const std::stop_token& stop) {
  TroubleLog trouble("report health to Agones");
  // The task may run after this function has returned.
  const auto network_turn = std::make_shared<std::atomic<Instant>>();
  for (Instant wait = std::min<Instant>(interval, 2 * status_interval);; wait = interval) {
    const Instant asked_at = Network::now();
    network.post([network_turn](ConnectionManager& /*connections*/, Instant /*now*/) {
      network_turn->store(Network::now());
    });
    if (!sleep_for(wait, stop)) {
      return;
    }
    if (rooms.last_turn() < asked_at) {
      trouble.note(fail("a room thread is stalled"));
    } else if (network_turn->load() < asked_at) {
      trouble.note(fail("the network thread is stalled"));
    } else {
      trouble.note(sidecar.report_health());
    }
  }
}

}  // namespace

HealthReporter::HealthReporter(Sidecar sidecar, std::chrono::seconds period,
                               const RoomManager& rooms, NetworkThread& network)
    : thread_(
          [sidecar = std::move(sidecar), period, &rooms, &network](const std::stop_token& stop) {
            report_health(sidecar, health_interval(period), rooms, network, stop);
          }) {}

}  // namespace chicane
