// The load benchmark: the real chicane-server with several rooms, in real time, and its clients in
// this process, over loopback. The figures come from the server's own metrics, and from /proc.

#include <csignal>
#include <ctime>
#include <fstream>
#include <future>
#include <sstream>
#include <thread>

#include <sched.h>
#include <unistd.h>

#include "shared/base/files.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/io/http_client.hpp"
#include "shared/io/network.hpp"
#include "tests/load/teams.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane {
namespace {

using Seconds = std::chrono::duration<double>;

/// The countdown, and a second more, are not measured: standing cars cost less.
constexpr std::chrono::seconds warm_up{4};
constexpr int memory_samples = 6;
constexpr double header_bytes = 28;  // IPv4 and UDP.

struct LoadFlags {
  int rooms = 10;
  int cars = 24;
  int seconds = 60;
};

/// The server's counters at one moment.
struct LoadReading {
  Instant at{};
  double cpu_s = 0;
  double stolen_s = 0;
  std::string metrics;

  /// Over the series of this name that have these labels.
  double sum(std::string_view name, std::string_view labels = "") const {
    std::istringstream lines(metrics);
    double total = 0;
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(name) && line.find(labels) != std::string::npos) {
        total += std::stod(line.substr(line.rfind(' ')));
      }
    }
    return total;
  }
};

/// How long the cores of a virtual machine have waited for their host. No tick can start meanwhile.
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

Result<LoadReading> read_server(int process, const std::string& http) {
  clockid_t clock{};
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0) {
    return fail("cannot read the server's CPU time");
  }
  const Result<Fetched> metrics = http_get(fmt::format("http://{}/metrics", http));
  if (!metrics) {
    return metrics.error();
  }
  return LoadReading{Network::now(),
                     static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9,
                     read_stolen_s(), std::string(metrics->text())};
}

double resident_mib(int process) {
  double all_pages = 0;
  double resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> all_pages >> resident_pages;
  return resident_pages * static_cast<double>(::sysconf(_SC_PAGESIZE)) / (1U << 20U);
}

void report_load(const LoadFlags& flags, const LoadReading& from, const LoadReading& to,
                 const std::string& memory) {
  const auto rise = [&](std::string_view name, std::string_view labels = "") {
    return to.sum(name, labels) - from.sum(name, labels);
  };
  const double car_s = Seconds(to.at - from.at).count() * flags.rooms * flags.cars;
  const double ticks = rise("chicane_tick_lateness_seconds_count");
  const std::string_view in = R"(direction="in",transport="udp")";
  const std::string_view out = R"(direction="out",transport="udp")";
  const double bytes_out =
      rise("chicane_traffic_bytes_total", out) + header_bytes * rise("chicane_packets_total", out);
  fmt::print("{} cars in {} rooms, for {} s\n", flags.rooms * flags.cars, flags.rooms,
             flags.seconds);
  fmt::print("server CPU     {:.4f}% of a core a car (target: at most 0.1%)\n",
             100 * (to.cpu_s - from.cpu_s) / car_s);
  fmt::print("ticks on time  {:.3f}% of {} start within 4 ms (target: at least 99.9%)\n",
             100 * rise("chicane_tick_lateness_seconds_bucket", R"(le="0.004)") / ticks, ticks);
  fmt::print("stolen time    {:.1f} s, over all cores, by a virtual machine's host\n",
             to.stolen_s - from.stolen_s);
  fmt::print("server memory  {} MiB, at even intervals (target: flat)\n", memory);
  fmt::print("each client    sends {:.1f} packets a second, and gets {:.1f} kbit/s\n",
             rise("chicane_packets_total", in) / car_s, bytes_out * 8 / 1000 / car_s);
}

Status measure_load(const LoadFlags& flags, test::Process& server, const std::string& http) {
  for (int room = 1; room <= flags.rooms; ++room) {
    server.await_log(fmt::format("room-{}: race", room));
  }
  std::this_thread::sleep_for(warm_up);
  const Result<LoadReading> from = read_server(server.id(), http);
  std::string memory = fmt::format("{:.1f}", resident_mib(server.id()));
  for (int sample = 0; sample < memory_samples; ++sample) {
    std::this_thread::sleep_for(Seconds(flags.seconds) / memory_samples);
    memory += fmt::format(" {:.1f}", resident_mib(server.id()));
  }
  const Result<LoadReading> to = read_server(server.id(), http);
  if (!from || !to) {
    return (from ? to : from).error();
  }
  report_load(flags, *from, *to, memory);
  return {};
}

/// Real clients are on other machines, where they do not empty the server's caches. So these get
/// one core, and the server the others. Threads and programs inherit their starter's cores.
class CoreShares {
 public:
  CoreShares() {
    ::sched_getaffinity(0, sizeof server_, &server_);
    clients_ = server_;
    for (int core = 0; CPU_COUNT(&clients_) > 1; ++core) {
      CPU_CLR(core, &clients_);
    }
    if (CPU_COUNT(&server_) > 1) {
      CPU_XOR(&server_, &server_, &clients_);
    }
  }

  void use_servers() const { ::sched_setaffinity(0, sizeof server_, &server_); }
  void use_clients() const { ::sched_setaffinity(0, sizeof clients_, &clients_); }

 private:
  cpu_set_t server_{};
  cpu_set_t clients_{};
};

Outcome run_load(const LoadFlags& flags) {
  const Result<Scene> scene = resolve_scene({});
  if (!scene) {
    return scene.error();
  }
  std::vector<std::string> rooms;
  std::string config = "max_per_address = 1024\nport = 0\nhttp_port = 0\ndata = \"data\"\n";
  for (int room = 1; room <= flags.rooms; ++room) {
    config += fmt::format("[[room]]\nname = \"{}\"\nlaps = {}\nwait_for = {}\nseed = {}\n",
                          rooms.emplace_back(fmt::format("room-{}", room)), max_race_laps,
                          flags.cars, room);
  }
  const test::ScratchFolder folder;
  if (const Status written = write_file(folder / "load.toml", config); !written) {
    return written.error();
  }
  std::future<Status> clients;  // They end when the server does, so it must go first.
  const CoreShares cores;
  cores.use_servers();
  test::Process server("chicane-server", {"--config", (folder / "load.toml").string(), "--json"});
  cores.use_clients();
  const nlohmann::json listening = server.read_json();
  clients =
      std::async(std::launch::async, run_teams, *parse_address("127.0.0.1", listening["port"]),
                 Venue{scene->track, scene->models}, rooms, flags.cars);
  const Status measured = measure_load(flags, server, "127.0.0.1:" + listening["http_port"].dump());
  server.signal(SIGTERM);
  if (const Status driven = clients.get(); !driven) {
    return within("a client failed, so the figures are void", driven.error());
  }
  return measured ? Outcome(Exit::done) : measured.error();
}

}  // namespace
}  // namespace chicane

int main(int argc, char** argv) {
  using namespace chicane;
  LoadFlags flags;
  return run_program(argc, argv, "chicane-load", "Measures a server under load, over loopback.",
                     [&](Command& program) {
                       program.number("--rooms", flags.rooms, 1, 15, "Rooms in the one server");
                       program.number("--cars", flags.cars, 1, max_seats, "Clients in each room");
                       program.number("--seconds", flags.seconds, 1, 3600, "How long to measure");
                       program.action([&] { return run_load(flags); });
                     });
}
