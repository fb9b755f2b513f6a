// Takes up the replay of a session that the server's end cut short. It is for the time before the
// archive opens.
#pragma once

#include <chrono>

#include "server/archive/replay_stream.hpp"
#include "server/archive/session_index.hpp"
#include "server/room/interrupted_session.hpp"

namespace chicane {

struct ReopenedReplay {
  std::string id;
  ReplayStream stream;
  SessionRecorder recorder;
};

struct ReopenedSession {
  InterruptedSession session;
  ReopenedReplay replay;
};

/// The ids of the sessions that have notes and did not end, the newest first. It deletes the notes
/// and the checkpoints of all others.
std::vector<std::string> find_interrupted(const ArchivePaths& paths);

/// How long ago the server last wrote anything of the session.
std::chrono::seconds time_since_written(const ArchivePaths& paths, const std::string& id);

/// Rebuilds the session, and adds a resume to its notes on disk.
Result<ReopenedSession> reopen_session(const ArchivePaths& paths, const std::string& id,
                                       SessionNotes notes, const KeyPair& key);

/// Signs the replay as far as it goes, and deletes the notes. The archive then files the session.
Status abandon_session(const ArchivePaths& paths, const std::string& id, const KeyPair& key);

}  // namespace chicane
