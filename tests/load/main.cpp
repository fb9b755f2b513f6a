// The load benchmark: the real chicane-server with several rooms, in real time, and its clients in
// this process, over loopback. It prints the table of docs/measurements.md.

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <future>
#include <thread>

#include <sched.h>

#include "shared/base/files.hpp"
#include "shared/cli/content_options.hpp"
#include "shared/io/network.hpp"
#include "tests/load/server_reading.hpp"
#include "tests/load/teams.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace chicane {
namespace {

using Seconds = std::chrono::duration<double>;

/// The countdown, and a second more, are not measured: standing cars cost less.
constexpr std::chrono::seconds warm_up{4};
constexpr std::chrono::milliseconds start_check_interval{50};
constexpr int memory_samples = 6;

struct Transport {
  std::string_view label;  // In the metrics, and for the flag.
  std::string_view heading;
  double header_bytes = 0;  // Of a message, from IPv4 up.
};

constexpr Transport udp{"udp", "UDP", 20 + 8};
constexpr Transport websocket{"websocket", "WebSocket", 20 + 32 + 4};

struct LoadFlags {
  int rooms = 10;
  int cars = 24;
  int seconds = 60;
  std::string transport = "both";
  std::string server;
};

struct Figure {
  std::string name;
  std::string value;
};
using Figures = std::vector<Figure>;

struct LoadReading {
  ServerReading server;
  double inputs = 0;
  double late_inputs = 0;
  double round_trips_ns = 0;
  double answered_inputs = 0;
};

Result<LoadReading> read_load(int process, std::uint16_t http_port, const InputTally& tally) {
  const Result<ServerReading> server = read_server(process, http_port);
  CHICANE_TRY(server);
  return LoadReading{*server, static_cast<double>(tally.sent), static_cast<double>(tally.late),
                     static_cast<double>(tally.round_trips_ns),
                     static_cast<double>(tally.answered)};
}

Figures figures_of(const LoadFlags& flags, const Transport& transport, const LoadReading& from,
                   const LoadReading& to) {
  const auto rise = [&](std::string_view name, std::string_view labels = "") {
    return to.server.sum(name, labels) - from.server.sum(name, labels);
  };
  const double span_s = Seconds(to.server.at - from.server.at).count();
  const double car_s = span_s * flags.rooms * flags.cars;
  const double cpu = (to.server.cpu_s - from.server.cpu_s) / car_s;
  const double on_time = rise("chicane_tick_lateness_seconds_bucket", R"(le="0.004)") /
                         rise("chicane_tick_lateness_seconds_count");
  const double late = (to.late_inputs - from.late_inputs) / (to.inputs - from.inputs);
  const double round_trip_ns =
      (to.round_trips_ns - from.round_trips_ns) / (to.answered_inputs - from.answered_inputs);
  const std::string in = fmt::format(R"(direction="in",transport="{}")", transport.label);
  const std::string out = fmt::format(R"(direction="out",transport="{}")", transport.label);
  const double bytes_out = rise("chicane_traffic_bytes_total", out) +
                           transport.header_bytes * rise("chicane_packets_total", out);
  return {
      {"the server's CPU for each car", fmt::format("{:.4f}% of a core", 100 * cpu)},
      {"wake-ups of the server's threads",
       fmt::format("{:.0f} a second", (to.server.wake_ups - from.server.wake_ups) / span_s)},
      {"ticks that start within 4 ms of their deadline", fmt::format("{:.2f}%", 100 * on_time)},
      {"inputs that are late", fmt::format("{:.3f}%", 100 * late)},
      {"from an input to its receipt, on average", fmt::format("{:.1f} ms", round_trip_ns / 1e6)},
      {"a client sends",
       fmt::format("{:.0f} packets a second", rise("chicane_packets_total", in) / car_s)},
      {"a client receives", fmt::format("{:.0f} kbit/s", bytes_out * 8 / 1000 / car_s)},
      {"time that the host took from the cores",
       fmt::format("{:.1f} s", to.server.stolen_s - from.server.stolen_s)}};
}

Result<Figures> measure_load(const LoadFlags& flags, const Transport& transport,
                             test::Process& server, std::uint16_t http_port,
                             const InputTally& tally) {
  std::this_thread::sleep_for(warm_up);
  const Result<LoadReading> from = read_load(server.id(), http_port, tally);
  CHICANE_TRY(from);
  std::vector<double> memory_mib{resident_mib(server.id())};
  for (int sample = 0; sample < memory_samples; ++sample) {
    std::this_thread::sleep_for(Seconds(flags.seconds) / memory_samples);
    memory_mib.push_back(resident_mib(server.id()));
  }
  const Result<LoadReading> to = read_load(server.id(), http_port, tally);
  CHICANE_TRY(to);
  Figures figures = figures_of(flags, transport, *from, *to);
  const auto [least, most] = std::ranges::minmax(memory_mib);
  figures.push_back({"the server's memory", fmt::format("{:.1f} to {:.1f} MiB", least, most)});
  return figures;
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

Result<Figures> run_load(const LoadFlags& flags, const Transport& transport,
                         const CoreShares& cores) {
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
  InputTally tally;
  std::future<Status> clients;  // They end when the server does, so it must go first.
  cores.use_servers();
  test::Process server(
      flags.server.empty() ? "chicane-server" : std::filesystem::absolute(flags.server).string(),
      {"--config", (folder / "load.toml").string(), "--json"});
  cores.use_clients();
  const nlohmann::json listening = server.read_json();
  const Address udp_address = *parse_address("127.0.0.1", listening["port"]);
  const std::uint16_t http_port = listening["http_port"];
  const MakeLinks make_links = transport.label == udp.label
                                   ? MakeLinks(std::bind_front(make_udp_links, udp_address))
                                   : MakeLinks(std::bind_front(make_websocket_links, http_port));
  clients = std::async(std::launch::async, run_teams, make_links,
                       Venue{scene->track, scene->models}, rooms, flags.cars, std::ref(tally));
  const std::int64_t drivers = std::int64_t{flags.rooms} * flags.cars;
  while (tally.drivers < drivers &&
         clients.wait_for(start_check_interval) != std::future_status::ready) {
  }
  Result<Figures> figures = tally.drivers < drivers
                                ? fail("the races did not start")
                                : measure_load(flags, transport, server, http_port, tally);
  server.signal(SIGTERM);
  CHICANE_TRY(within("a client failed, so the figures are void", clients.get()));
  return figures;
}

Outcome print_load(const LoadFlags& flags) {
  const CoreShares cores;
  std::string heading =
      fmt::format("| {} cars in {} rooms |", flags.rooms * flags.cars, flags.rooms);
  std::string rule = "| --- |";
  std::vector<Figures> columns;
  for (const Transport& transport : {udp, websocket}) {
    if (flags.transport == transport.label || flags.transport == "both") {
      const Result<Figures> figures = run_load(flags, transport, cores);
      CHICANE_TRY(figures);
      columns.push_back(*figures);
      heading += fmt::format(" {} |", transport.heading);
      rule += " --- |";
    }
  }
  fmt::print("{}\n{}\n", heading, rule);
  for (std::size_t row = 0; row < columns.front().size(); ++row) {
    fmt::print("| {} |", columns.front()[row].name);
    for (const Figures& column : columns) {
      fmt::print(" {} |", column[row].value);
    }
    fmt::print("\n");
  }
  return Exit::done;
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
                       program.choice("--transport", flags.transport, {"udp", "websocket", "both"},
                                      "How the clients connect");
                       program.text("--server", flags.server, "Another build of the server");
                       program.action([&] { return print_load(flags); });
                     });
}
