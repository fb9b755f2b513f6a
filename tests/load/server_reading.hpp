// What the load benchmark reads of a running server: its own metrics, and what Linux counts for it.
#pragma once

#include <string>
#include <string_view>

#include "shared/net/transport.hpp"

namespace chicane {

/// The counters at one moment.
struct ServerReading {
  Instant at{};
  double cpu_s = 0;
  double wake_ups = 0;
  /// How long the cores of a virtual machine have waited for their host. No tick starts meanwhile.
  double stolen_s = 0;
  std::string metrics;

  /// Over the series of this name that have these labels.
  double sum(std::string_view name, std::string_view labels = "") const;
};

Result<ServerReading> read_server(int process, std::uint16_t http_port);
double resident_mib(int process);

}  // namespace chicane
