#include "client/cli/tournament/race_server.hpp"

#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/cli/server_answer.hpp"
#include "shared/base/files.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/formats/content/canonical/car_codec.hpp"
#include "shared/formats/content/canonical/track_codec.hpp"
#include "shared/physics/world/damage_names.hpp"

namespace chicane {
namespace {

/// Only ends the wait for a server that is stuck, so it leaves room for a very busy machine.
constexpr std::chrono::seconds server_start_limit{120};

constexpr std::string_view events_file = "events.jsonl";

// A nearly full disk must give an error, and not a race from which every entrant was turned away.
constexpr std::string_view config_pattern = R"(port = 0
http_port = 0
threads = 1
min_free_mb = 0

[[room]]
pace = "stepped"
start = "admin"
tracks = ["race.track"]
cars = ["{}"]
laps = {}
damage = "{}"
)";

/// The one that was built or installed with this program, or else the one on PATH.
std::string server_program() {
  const std::filesystem::path beside = program_folder() / "chicane-server";
  return std::filesystem::exists(beside) ? beside : beside.filename();
}

}  // namespace

RaceServer::RaceServer(const Tournament& tournament, const Track& track,
                       std::filesystem::path folder, std::filesystem::path log, Poller& poller)
    : folder_(std::move(folder)),
      log_(std::move(log)),
      token_(format_hex(random_secret())),
      process_(prepare(tournament, track)) {
  poller.wait_for(server_start_limit, [&] { return event("listening") || has_ended(); });
  const std::optional<Json> listening = event("listening");
  if (!listening) {
    give_up_on(has_ended() ? process_.describe_end() : "did not start");
  }
  address_ = fmt::format("127.0.0.1:{}", listening->at("port").get<int>());
  api_url_ = fmt::format("http://127.0.0.1:{}/api/v1/", listening->at("http_port").get<int>());
}

ChildCommand RaceServer::prepare(const Tournament& tournament, const Track& track) const {
  std::vector<std::string> cars;
  for (const auto& car : tournament.cars) {
    cars.push_back(fmt::format("{}.car", cars.size()));
    require(write_file(folder_ / cars.back(), encode_car(car->spec())));
  }
  require(write_file(folder_ / "race.track", encode_track(track.spec())));
  require(
      write_file(folder_ / "race.toml", fmt::format(config_pattern, fmt::join(cars, R"(", ")"),
                                                    tournament.laps, name_of(tournament.damage))));
  std::filesystem::remove(folder_ / events_file);
  // The organiser's own database must not get these laps.
  return {.words = {server_program(), "--config", "race.toml", "--once", "--json"},
          .folder = folder_,
          .output_file = folder_ / events_file,
          .error_file = log_,
          .environment = {{"CHICANE_ADMIN_TOKEN", token_}, {"CHICANE_DATABASE", ""}}};
}

Result<std::vector<JoinedDriver>> RaceServer::drivers() const {
  return read_answer(http_get(api_url_ + "rooms/main"), [](const Json& room) {
    std::vector<JoinedDriver> drivers;
    for (const Json& driver : room.at("drivers")) {
      drivers.push_back({driver.at("name"), driver.at("ready")});
    }
    return drivers;
  });
}

void RaceServer::kick(const std::string& name, std::string_view reason) const {
  std::ignore = order("kick", {{"driver", name}, {"reason", reason}});
}

Status RaceServer::start_race(const std::vector<std::string>& grid) const {
  CHICANE_TRY(order("grid", {{"drivers", grid}}));
  return order("go", Json::object());
}

// Only the log has the reason. It also holds earlier attempts at the race, and earlier visits.
std::optional<Departure> RaceServer::departure_of(const std::string& name) const {
  const std::string joined = fmt::format("info main: {} joined", name);
  const std::string left = fmt::format("info main: {} left: ", name);
  std::optional<Departure> departure;
  std::ifstream lines(log_);
  for (std::string time, line; lines >> time >> std::ws && std::getline(lines, line);) {
    if (line == joined) {
      departure.reset();
    } else if (line.starts_with(left)) {
      departure = Departure{line.substr(left.size()), line.ends_with("without an input")};
    }
  }
  return departure;
}

std::optional<std::filesystem::path> RaceServer::replay() const {
  const std::optional<Json> result = event("result");
  if (!result || result->at("complete") == false || result->at("replay").is_null()) {
    return std::nullopt;
  }
  return folder_ / result->at("replay").get<std::string>();
}

void RaceServer::give_up_on(std::string_view problem) const {
  give_up(fail("chicane-server {}; see {}", problem, log_.string()));
}

Status RaceServer::order(std::string_view name, const Json& fields) const {
  return check_answer(http_post(fmt::format("{}admin/{}", api_url_, name), "application/json",
                                bytes_of(json_line(fields)), {token_}));
}

// The last line may be half written.
std::optional<Json> RaceServer::event(std::string_view name) const {
  std::ifstream lines(folder_ / events_file);
  for (std::string line; std::getline(lines, line);) {
    Json parsed = Json::parse(line, nullptr, false);
    if (parsed.is_object() && parsed.value("event", "") == name) {
      return parsed;
    }
  }
  return std::nullopt;
}

}  // namespace chicane
