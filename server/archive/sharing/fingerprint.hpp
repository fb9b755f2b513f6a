// Tells two sessions apart that have the same id, which servers that shared nothing can have given.
#pragma once

#include "server/archive/session_index.hpp"

namespace chicane {

/// A digest of each `SessionPart`, joined by commas. That of a missing part is empty. Neither a
/// decision nor a correction of the order changes it. The database keeps it, so it is a format.
Result<std::string> fingerprint_of(const ArchivePaths& paths, const StoredSession& session);

/// They have a part in common, and differ in none that both have.
bool fingerprints_agree(std::string_view one, std::string_view other);
/// They agree, and `whole` lacks nothing of `copy`, which a limit may have taken parts from.
bool fingerprint_covers(std::string_view whole, std::string_view copy);

/// 32 hex digits.
std::string short_digest(ByteView bytes);

}  // namespace chicane
