// A chicane-server on loopback that holds one stepped race until it is told to start, runs it, and
// ends. Each race has its own, so that nothing of one can reach the next.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/cli/tournament/child_process.hpp"
#include "client/cli/tournament/poller.hpp"
#include "client/cli/tournament/tournament_file.hpp"
#include "shared/cli/output.hpp"

namespace chicane {

struct JoinedDriver {
  std::string name;
  bool ready = false;  // It has loaded the track.
};

struct Departure {
  std::string reason;       // In the server's words.
  bool was_silent = false;  // The server dropped it for giving no input.
};

class RaceServer {
 public:
  /// Waits until it listens. It keeps its config and its data in `folder`. Both paths are absolute.
  RaceServer(const Tournament& tournament, const Track& track, std::filesystem::path folder,
             std::filesystem::path log, Poller& poller);

  /// For drivers.
  const std::string& address() const { return address_; }

  /// It may lag a little.
  Result<std::vector<JoinedDriver>> drivers() const;
  /// A driver who has gone already is no error.
  void kick(const std::string& name, std::string_view reason) const;
  /// It fails if one of the drivers has gone.
  Status start_race(const std::vector<std::string>& grid) const;

  /// Nothing for a driver who has not left, or whom the server's own end sent away.
  std::optional<Departure> departure_of(const std::string& name) const;

  bool has_ended() { return process_.has_ended(); }
  /// Of a race that was run to its end and saved.
  std::optional<std::filesystem::path> replay() const;
  /// Gives up, and points to the log.
  [[noreturn]] void give_up_on(std::string_view problem) const;

 private:
  ChildCommand prepare(const Tournament& tournament, const Track& track) const;
  Status order(std::string_view name, const Json& fields) const;
  std::optional<Json> event(std::string_view name) const;

  std::filesystem::path folder_;
  std::filesystem::path log_;
  std::string token_;
  ChildProcess process_;
  std::string address_;
  std::string api_url_;
};

}  // namespace chicane
