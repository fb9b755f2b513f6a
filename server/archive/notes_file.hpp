// A session's notes, as JSON. A later release must read them, since an upgrade may come between.
#pragma once

#include "server/archive/session_index.hpp"
#include "server/room/interrupted_session.hpp"

namespace chicane {

Status write_notes(const ArchivePaths& paths, const std::string& id, const SessionNotes& notes);
Result<SessionNotes> read_notes(const ArchivePaths& paths, const std::string& id);
/// With its checkpoint. The session can then no longer be resumed.
void remove_notes(const ArchivePaths& paths, const std::string& id);

}  // namespace chicane
