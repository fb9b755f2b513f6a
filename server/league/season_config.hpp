// Brings the ledgers in line with the championships in the config.
#pragma once

#include "server/league/ledger_files.hpp"
#include "server/room/room_settings.hpp"

namespace chicane {

/// What must be put on record for a room's championship. It fails if the config would rewrite a
/// round that has been raced, or the one of a `running` session.
Result<std::vector<Statement>> statements_for(const std::string& room,
                                              const ChampionshipSettings& wanted,
                                              const Ledgers& ledgers,
                                              std::span<const Fixture> running = {});

/// The same for all of a room's championships.
Result<std::vector<Statement>> statements_for(const RoomSettings& room, const Ledgers& ledgers,
                                              std::span<const Fixture> running = {});

}  // namespace chicane
