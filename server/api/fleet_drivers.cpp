#include "server/api/fleet_drivers.hpp"

#include "server/fleet/room_finder.hpp"

namespace chicane {
namespace {

/// Most of the relay stays free for the drivers.
constexpr std::size_t servers_asked_at_once = 64;

class DriverSurvey : public std::enable_shared_from_this<DriverSurvey> {
 public:
  DriverSurvey(Directory& directory, HttpRequest request, const DirectoryRows& rows,
               std::function<void(std::vector<ServerDrivers>)> then)
      : directory_(&directory), request_(std::move(request)), then_(std::move(then)) {
    for (const auto& [id, server] : rows.servers) {
      if (directory.shares_key_with(server)) {
        answers_.push_back({.server = server});
      }
    }
    count_ = answers_.size();
  }

  void start() {
    if (count_ == 0) {
      then_({});
    }
    for (std::size_t i = 0; i < servers_asked_at_once; ++i) {
      ask_next();
    }
  }

 private:
  void ask_next() {
    if (const std::size_t index = asked_++; index < count_) {
      directory_->ask(answers_[index].server, request_,
                      std::bind_front(&DriverSurvey::take, shared_from_this(), index));
    }
  }

  void take(std::size_t index, const HttpResponse& response) {
    ServerDrivers& answer = answers_[index];
    if (Result<Json> drivers = drivers_in(response)) {
      answer.drivers = *std::move(drivers);
    } else {
      answer.error = drivers.error().message;
    }
    for (Json& driver : answer.drivers) {
      driver["room"] = RoomName{driver["room"].get<std::string>(), answer.server.id}.text();
    }
    ask_next();
    if (++answered_ == count_) {
      then_(std::move(answers_));
    }
  }

  Directory* directory_;
  HttpRequest request_;
  std::function<void(std::vector<ServerDrivers>)> then_;
  std::vector<ServerDrivers> answers_;
  std::size_t count_ = 0;
  std::atomic<std::size_t> asked_ = 0;
  std::size_t answered_ = 0;  // It belongs to the relay's thread.
};

bool is_listed_driver(const Json& driver) {
  return std::ranges::all_of(std::array{"room", "name", "key"}, [&](const char* field) {
    return driver.contains(field) && driver[field].is_string();
  });
}

}  // namespace

Result<Json> drivers_in(const HttpResponse& response) {
  Json body = Json::parse(*response.body, nullptr, false);
  if (!body.is_object()) {
    body = Json::object();
  }
  if (const Json& drivers = body["drivers"];
      drivers.is_array() && std::all_of(drivers.begin(), drivers.end(), is_listed_driver)) {
    return drivers;
  }
  return body["error"].is_string() ? Error{body["error"].get<std::string>()}
                                   : fail("it answered with status {}", response.status);
}

void gather_drivers(Directory& directory, const HttpRequest& admin,
                    std::function<void(std::vector<ServerDrivers>)> then) {
  const HttpRequest request{.method = "GET",
                            .path = "/api/v1/admin/drivers",
                            .bearer_token = admin.bearer_token,
                            .address = admin.address};
  read_all_rooms(directory, [&directory, request, then = std::move(then)](const auto& found) {
    std::make_shared<DriverSurvey>(directory, request, *found.rows, then)->start();
  });
}

}  // namespace chicane
