// Decides, as the server starts, which of the sessions that its last run left it goes on with.
#pragma once

#include <chrono>
#include <map>

#include "server/archive/reopening.hpp"
#include "server/league/league.hpp"

namespace chicane {

/// A session whose server has been away for longer is filed as incomplete.
inline constexpr std::chrono::minutes resume_limit{10};

/// By the names of their rooms.
using Resumptions = std::map<std::string, ReopenedSession>;

/// Call it before the archive opens, which then files the others.
Resumptions reopen_sessions(const std::filesystem::path& data, std::span<const RoomSettings> rooms,
                            const LeagueView& league, const KeyPair& key);

/// Puts on record the start of a championship's session, if the crash came before that.
Status record_lost_starts(League& league, const Resumptions& resumptions);

}  // namespace chicane
