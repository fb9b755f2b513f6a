#include "tests/load/server_reading.hpp"

#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <unistd.h>

#include "shared/io/http_client.hpp"
#include "shared/io/network.hpp"

namespace chicane {
namespace {

/// Of the lines that have both texts, the sum of the numbers that end them.
double sum_lines(std::istream& lines, std::string_view start, std::string_view inside = "") {
  double total = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(start) && line.find(inside) != std::string::npos) {
      total += std::stod(line.substr(line.find_last_of(" \t")));
    }
  }
  return total;
}

double read_stolen_s() {
  constexpr int steal_column = 8;
  std::ifstream totals("/proc/stat");
  std::string label;
  totals >> label;
  double clock_ticks = 0;
  for (int column = 1; column <= steal_column; ++column) {
    totals >> clock_ticks;
  }
  return clock_ticks / static_cast<double>(::sysconf(_SC_CLK_TCK));
}

double read_wake_ups(int process) {
  double total = 0;
  std::error_code gone;
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process), gone)) {
    std::ifstream status(thread.path() / "status");
    total += sum_lines(status, "voluntary_ctxt_switches");
  }
  return total;
}

}  // namespace

double ServerReading::sum(std::string_view name, std::string_view labels) const {
  std::istringstream lines(metrics);
  return sum_lines(lines, name, labels);
}

Result<ServerReading> read_server(int process, std::uint16_t http_port) {
  const Result<Fetched> metrics = http_get(fmt::format("http://127.0.0.1:{}/metrics", http_port));
  CHICANE_TRY(metrics);
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    return fail("cannot read the server's CPU time");
  }
  return ServerReading{Network::now(),
                       static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9,
                       read_wake_ups(process), read_stolen_s(), std::string(metrics->text())};
}

double resident_mib(int process) {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> all_pages >> resident_pages;
  return resident_pages * static_cast<double>(::sysconf(_SC_PAGESIZE)) / (1U << 20U);
}

}  // namespace chicane
