#include "server/metrics/metrics.hpp"

#include <algorithm>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace chicane {

void MetricCounter::add(std::size_t amount) const {
  if (counter != nullptr) {
    counter->Increment(static_cast<double>(amount));
  }
}

void MetricGauge::set(std::size_t value) const {
  if (gauge != nullptr) {
    gauge->Set(static_cast<double>(value));
  }
}

void MetricTimes::observe(std::chrono::nanoseconds time) const {
  if (histogram != nullptr) {
    histogram->Observe(std::chrono::duration<double>(time).count());
  }
}

struct Metrics::Families {
  using Counters = prometheus::Family<prometheus::Counter>;
  using Gauges = prometheus::Family<prometheus::Gauge>;
  using Histograms = prometheus::Family<prometheus::Histogram>;

  Counters& counters(const std::string& name, const std::string& help) {
    return prometheus::BuildCounter().Name("chicane_" + name).Help(help).Register(registry);
  }
  Gauges& gauges(const std::string& name, const std::string& help) {
    return prometheus::BuildGauge().Name("chicane_" + name).Help(help).Register(registry);
  }
  Histograms& histograms(const std::string& name, const std::string& help) {
    return prometheus::BuildHistogram().Name("chicane_" + name).Help(help).Register(registry);
  }

  TrafficMetrics traffic(const std::string& transport, const std::string& direction) {
    const prometheus::Labels labels{{"transport", transport}, {"direction", direction}};
    return {{&packets.Add(labels)}, {&bytes.Add(labels)}};
  }

  prometheus::Registry registry;
  Histograms& tick_time = histograms("tick_seconds", "The time that a room's tick takes.");
  Histograms& tick_lateness =
      histograms("tick_lateness_seconds", "How long after its deadline a tick starts.");
  Gauges& players = gauges("players", "Connected drivers.");
  Gauges& spectators = gauges("spectators", "Connected spectators.");
  Counters& desyncs = counters("desyncs_total", "Times that a client reported a different hash.");
  Counters& packets = counters("packets_total", "Datagrams and WebSocket messages.");
  Counters& bytes = counters("traffic_bytes_total", "The bytes in those packets.");
  Counters& verifications = counters("verifications_total", "Laps that were simulated again.");
  Gauges& laps_waiting = gauges("laps_waiting", "Laps that wait for the database.");
  Counters& write_errors = counters("write_errors_total", "Failed writes to disk or database.");
  Gauges& database_up = gauges("database_up", "1 while the database works.");
  Gauges& disk_free = gauges("disk_free_bytes", "Free space on the data folder's disk.");
  Gauges& disk_floor = gauges("disk_floor_bytes", "Below this much, no new session starts.");
  Gauges& connections = gauges("http_connections", "Open connections, WebSockets included.");
  Counters& requests = counters("http_requests_total", "Answered HTTP requests.");
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {
  udp_in = families_->traffic("udp", "in");
  udp_out = families_->traffic("udp", "out");
  websocket_in = families_->traffic("websocket", "in");
  websocket_out = families_->traffic("websocket", "out");
  laps_verified = {&families_->verifications.Add({{"outcome", "verified"}})};
  laps_rejected = {&families_->verifications.Add({{"outcome", "rejected"}})};
  laps_waiting = {&families_->laps_waiting.Add({})};
  write_errors = {&families_->write_errors.Add({})};
  database_up = {&families_->database_up.Add({})};
  disk_free = {&families_->disk_free.Add({})};
  disk_floor = {&families_->disk_floor.Add({})};
  http_connections = {&families_->connections.Add({})};
}

Metrics::~Metrics() = default;

RoomMetrics Metrics::room(const std::string& name) {
  // A tick has 4.17 ms.
  const prometheus::Histogram::BucketBoundaries bounds_s{25e-6, 50e-6, 1e-4, 25e-5, 5e-4, 1e-3,
                                                         2e-3,  4e-3,  1e-2, 25e-3, 0.1,  1};
  const prometheus::Labels labels{{"room", name}};
  return {.tick_time = {&families_->tick_time.Add(labels, bounds_s)},
          .tick_lateness = {&families_->tick_lateness.Add(labels, bounds_s)},
          .players = {&families_->players.Add(labels)},
          .spectators = {&families_->spectators.Add(labels)},
          .desyncs = {&families_->desyncs.Add(labels)}};
}

void Metrics::forget_room(const std::string& name) {
  const RoomMetrics series = room(name);
  families_->tick_time.Remove(series.tick_time.histogram);
  families_->tick_lateness.Remove(series.tick_lateness.histogram);
  families_->players.Remove(series.players.gauge);
  families_->spectators.Remove(series.spectators.gauge);
  families_->desyncs.Remove(series.desyncs.counter);
}

void Metrics::count_request(std::string_view route, int status) {
  families_->requests.Add({{"route", std::string(route)}, {"status", std::to_string(status)}})
      .Increment();
}

std::string Metrics::text(std::span<const std::string> rooms) const {
  std::vector<prometheus::MetricFamily> families = families_->registry.Collect();
  for (prometheus::MetricFamily& family : families) {
    std::erase_if(family.metric, [&](const prometheus::ClientMetric& metric) {
      return !metric.label.empty() && metric.label.front().name == "room" &&
             std::ranges::count(rooms, metric.label.front().value) == 0;
    });
  }
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace chicane
