#include "server/app/room_reporter.hpp"

#include <spdlog/spdlog.h>

#include "server/api/standing_json.hpp"
#include "server/app/standings_table.hpp"
#include "shared/cli/lap_text.hpp"

namespace chicane {
namespace {

constexpr std::size_t max_remembered_origins = 100'000;

/// Anybody can start a session and leave, over and over.
bool is_worth_keeping(const SessionLog& log) {
  return !log.laps.empty() || !log.contacts.empty() || !log.penalties.empty();
}

Json path_json(const std::optional<std::filesystem::path>& path) {
  return path ? Json(path->string()) : Json();
}

std::string result_event(const RoomSettings& room, const SessionResult& result,
                         const SavedSession& saved) {
  Json ghosts = Json::array();
  for (const std::filesystem::path& ghost : saved.ghosts) {
    ghosts.push_back(ghost.string());
  }
  return json_line(
      {{"event", "result"},
       {"id", saved.id},
       {"room", room.name},
       {"session", kind_of(result.results)},
       {"track", result.results.track.name},
       {"complete", result.results.complete},
       {"ticks", result.placings.front().ticks},
       {"final_hash", format_hash(result.placings.front().hash)},
       {"results", path_json(saved.results)},
       {"replay", path_json(saved.replay)},
       {"ghosts", std::move(ghosts)},
       {"standings", standings_json(result.placings, room, result.results.settings.kind)}});
}

std::string result_text(const RoomSettings& room, const SessionResult& result,
                        const SavedSession& saved) {
  const Results& results = result.results;
  std::string text = fmt::format(
      "\n{} in {}: {} on {}\n{}", results.complete ? "Result" : "Stopped early", room.name,
      describe_session(room.mode, results.settings), printable(results.track.name),
      standings_table(result.placings, room.mode, results.settings));
  if (saved.results) {
    text += fmt::format("Results: {}\n", printable(saved.results->string()));
  }
  if (saved.replay) {
    text += fmt::format("Replay:  {}\nHash:    {}\n", printable(saved.replay->string()),
                        format_hash(results.final_hash));
  }
  for (const std::filesystem::path& ghost : saved.ghosts) {
    text += fmt::format("Ghost:   {}\n", printable(ghost.string()));
  }
  return text;
}

}  // namespace

RoomReporter::RoomReporter(const RoomSettings& room, const ReporterServices& services)
    : room_(room),
      host_{room.name, !room.password.empty()},
      services_(&services),
      desyncs_(services.metrics.room(room.name).desyncs),
      announcement_(new_announcement()) {}

std::shared_ptr<std::string> RoomReporter::new_announcement() const {
  return {new std::string, [console = &services_->console](std::string* made) {
            const std::unique_ptr<std::string> text(made);
            console->print(std::move(*text));
          }};
}

void RoomReporter::adopt(ReopenedSession reopened) {
  interrupted_ = std::move(reopened.session);
  recording_ = services_->archive.resume(host_, std::move(reopened.replay));
  start_feed();
}

void RoomReporter::start_feed() {
  feed_.emplace(recording_->id(), recording_->progress(), host_.locked);
  if (interrupted_) {
    feed_->resume(*interrupted_);
  }
  services_->broadcasts.add(room_.name, feed_->session());
}

void RoomReporter::locked() {
  host_.locked = true;
  if (feed_) {
    feed_->lock();
  }
}

bool RoomReporter::can_resume() const {
  return room_.pace == Pace::realtime && recording_ && !recording_->is_given_up();
}

void RoomReporter::reconfigured(const RoomSettings& settings) {
  room_ = settings;
  host_.locked = !settings.password.empty();
}

void RoomReporter::log(std::string_view line) {
  log_(fmt::format("{}: {}", room_.name, line));
}

// Keys cost nothing to make, so one who comes and goes for ever must not fill this list.
void RoomReporter::remote_driver_entered(const Identity& driver, const std::string& origin) {
  if (origins_.size() >= max_remembered_origins) {
    origins_.erase(origins_.begin());
  }
  origins_[driver.key] = origin;
}

std::string RoomReporter::heat_started(const Heat& heat, const Fixture* fixture) {
  recording_ = services_->archive.start(host_, heat.world().scene, heat.setup().race, signer());
  start_feed();
  if (fixture != nullptr) {
    services_->league.record_later(room_.name, statement::Start{*fixture, recording_->id()});
  }
  return recording_->id();
}

void RoomReporter::driver_entered(const Identity& driver) {
  feed_->introduce(driver);
  recording_->introduce(driver);
}

void RoomReporter::heat_stepped(const Heat& heat, const Frame& frame) {
  feed_->observe(heat, frame);
  recording_->record(heat.world(), frame, heat.hash());
}

void RoomReporter::lap_set(const Ghost& ghost) {
  const std::string lap = fmt::format("{}: {} set {}", room_.name, ghost.claim.driver.name,
                                      format_time(ghost.claim.lap_us));
  const auto remote = origins_.find(ghost.claim.driver.key);
  services_->leaderboard.submit(
      {ghost, signer(), host_.locked ? room_.name : ""},
      [lap, held = announcement_, &budget = services_->budget,
       origin = remote == origins_.end() ? "" : remote->second](const Result<SafeLap>& safe) {
        if (safe) {
          spdlog::info("{}, which is safe as ghost {}", lap, format_hex(safe->id));
        }
        if (safe && !origin.empty()) {
          budget.charge(origin, safe->bytes);
        }
      });
}

void RoomReporter::trial_progressed(const Results& results) {
  services_->archive.save_interim(host_, results);
}

void RoomReporter::session_ended(const SessionResult& result) {
  feed_.reset();
  SessionResult told{result.results, result.placings};
  told.results.log = {};
  // What a table or a decision rests on is kept as people's sessions are. So is a resumed session,
  // whose drivers may not have come back.
  const bool is_on_record = result.settlement != Settlement::none || !result.decisions.empty() ||
                            !result.results.resumes.empty();
  const bool house = origins_.empty() && !is_on_record;
  std::optional<statement::Settle> settle;
  if (result.settlement != Settlement::none) {
    settle = {*result.fixture};
  }
  if (result.settlement == Settlement::counted) {
    settle->counted = counted_from(recording_->id(), result.results);
  }
  // The result is printed once the archive and the league have let go of its announcement.
  services_->archive.save(
      {host_, result.results, std::exchange(recording_, {}), result.ghosts, signer(),
       is_on_record || is_worth_keeping(result.results.log), house},
      [announcement = std::exchange(announcement_, new_announcement()), room = room_,
       told = std::move(told), origins = std::exchange(origins_, {}), settle,
       services = *services_](const SavedSession& saved) {
        for (const auto& [driver, origin] : origins) {
          services.budget.charge(origin, saved.disk_bytes / origins.size());
        }
        *announcement =
            services.json ? result_event(room, told, saved) : result_text(room, told, saved);
        if (settle) {
          services.league.record_later(room.name, *settle, announcement);
        }
      });
}

void RoomReporter::fixture_skipped(const Fixture& fixture) {
  services_->league.record_later(room_.name, statement::Settle{fixture});
}

}  // namespace chicane
