#include "server/app/resumption.hpp"

#include <spdlog/spdlog.h>

#include "server/archive/notes_file.hpp"
#include "server/room/note_taker.hpp"
#include "shared/base/format.hpp"

namespace chicane {
namespace {

/// Whether the room would run this very session, if it were at the place in the notes.
bool would_run(const RoomSettings& room, const std::optional<SeasonPlan>& plan,
               const SessionNotes& notes) {
  const std::size_t house_drivers = room.bots.size() + room.fillers.size();
  if (std::ranges::any_of(notes.holders, [&](const SeatHolder& holder) {
        return !holder.remote && holder.car >= house_drivers;
      })) {
    return false;
  }
  if (plan) {
    return plan->hold != SeasonHold::finished && plan->fixture == notes.fixture &&
           settings_digest(room, plan->track_id, plan->session, &plan->fixture) ==
               notes.settings_digest;
  }
  const ProgrammePlace& place = notes.place;
  return !notes.fixture && place.track < room.tracks.size() &&
         place.session < room.sessions.size() &&
         settings_digest(room, format_hex(track_id(room.tracks[place.track]->spec())),
                         room.sessions[place.session], nullptr) == notes.settings_digest;
}

Status add_resumption(Resumptions& resumptions, const ArchivePaths& paths, const std::string& id,
                      std::span<const RoomSettings> rooms, const LeagueView& league,
                      const KeyPair& key) {
  const Result<SessionNotes> notes = read_notes(paths, id);
  CHICANE_TRY(notes);
  if (!notes->is_worth_resuming()) {
    return fail("its remote drivers had all left");
  }
  if (const std::chrono::seconds away = time_since_written(paths, id); away > resume_limit) {
    return fail("the server was away for {} s, which is more than {} minutes", away.count(),
                resume_limit.count());
  }
  const auto room = std::ranges::find(rooms, notes->room, &RoomSettings::name);
  if (room == rooms.end()) {
    return fail("its room is not hosted any more");
  }
  if (resumptions.contains(room->name)) {
    return fail("its room has begun another since");
  }
  std::optional<SeasonPlan> plan = league.plan_for(room->name);
  if (plan && plan->hold == SeasonHold::elsewhere) {
    return fail("another server has taken its championship over");
  }
  if (!would_run(*room, plan, *notes)) {
    return fail("its settings have changed");
  }
  Result<ReopenedSession> reopened = reopen_session(paths, id, *notes, key);
  CHICANE_TRY(reopened);
  reopened->session.decisions = league.decisions_on(id);
  reopened->session.plan = std::move(plan);
  resumptions.emplace(room->name, *std::move(reopened));
  return {};
}

}  // namespace

Resumptions reopen_sessions(const std::filesystem::path& data, std::span<const RoomSettings> rooms,
                            const LeagueView& league, const KeyPair& key) {
  const ArchivePaths paths{data};
  Resumptions resumptions;
  for (const std::string& id : find_interrupted(paths)) {
    const Status added = add_resumption(resumptions, paths, id, rooms, league, key);
    if (added) {
      continue;
    }
    spdlog::warn("session {} is not resumed: {}", id, printable(added.error().message));
    if (const Status abandoned = abandon_session(paths, id, key); !abandoned) {
      spdlog::error("the replay of session {} is not signed: {}", id,
                    printable(abandoned.error().message));
    }
  }
  return resumptions;
}

Status record_lost_starts(League& league, const Resumptions& resumptions) {
  const std::shared_ptr<const LeagueView> view = league.view();
  for (const auto& [room, reopened] : resumptions) {
    const std::optional<Fixture>& fixture = reopened.session.notes.fixture;
    if (!fixture) {
      continue;
    }
    const Season& season = *view->find(fixture->championship)->season;
    const auto& started = season.record_of(fixture->round).started;
    const auto ids = started.find(fixture->session);
    if (ids == started.end() || ids->second.back() != reopened.session.id) {
      CHICANE_TRY(league.record(room, statement::Start{*fixture, reopened.session.id}));
    }
  }
  return {};
}

}  // namespace chicane
