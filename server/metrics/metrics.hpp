// What the server tells Prometheus. Every instrument is cheap to copy and to use, from any thread,
// for as long as its Metrics lives. One that is default-constructed records nothing.
#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace prometheus {
class Counter;
class Gauge;
class Histogram;
}  // namespace prometheus

namespace chicane {

struct MetricCounter {
  prometheus::Counter* counter = nullptr;

  void add(std::size_t amount = 1) const;
};

struct MetricGauge {
  prometheus::Gauge* gauge = nullptr;

  void set(std::size_t value) const;
};

struct MetricTimes {
  prometheus::Histogram* histogram = nullptr;

  void observe(std::chrono::nanoseconds time) const;
};

struct RoomMetrics {
  MetricTimes tick_time;
  MetricTimes tick_lateness;
  MetricGauge players;
  MetricGauge spectators;
  MetricCounter desyncs;
};

struct TrafficMetrics {
  MetricCounter packets;
  MetricCounter bytes;

  void count(std::size_t packet_bytes) const {
    packets.add();
    bytes.add(packet_bytes);
  }
};

class Metrics {
 public:
  Metrics();
  ~Metrics();
  Metrics(const Metrics&) = delete;
  Metrics& operator=(const Metrics&) = delete;

  TrafficMetrics udp_in;
  TrafficMetrics udp_out;
  MetricCounter laps_verified;
  MetricCounter laps_rejected;
  MetricGauge laps_waiting;    // For the database.
  MetricCounter write_errors;  // To the disk or the database.
  MetricGauge database_up;
  MetricGauge disk_free;
  MetricGauge disk_floor;

  // The HTTP server keeps these.
  TrafficMetrics websocket_in;
  TrafficMetrics websocket_out;
  MetricGauge http_connections;

  /// Takes a lock, so keep the result. The same name gives the same instruments.
  RoomMetrics room(const std::string& name);
  /// Nothing may use that room's instruments afterwards.
  void forget_room(const std::string& name);
  /// `route` is a pattern, and never a client's text.
  void count_request(std::string_view route, int status);

  /// In Prometheus's text format. Of the rooms' own figures, it has only those of these rooms.
  std::string text(std::span<const std::string> rooms = {}) const;

 private:
  struct Families;
  std::unique_ptr<Families> families_;
};

}  // namespace chicane
