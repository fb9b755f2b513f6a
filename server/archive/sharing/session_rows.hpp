// Puts sessions into the database, and takes them out. The lock of a session's row keeps all other
// writers from that session.
#pragma once

#include "server/archive/sharing/session_parcel.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

struct KnownSession {
  std::string id;
  std::string first_id;  // Empty unless two sessions came with one id.
  std::string fingerprint;
  bool is_removed = false;
};

/// Those that have one of these ids, or came with one.
std::vector<KnownSession> known_sessions(Transaction& sql, std::span<const std::string> ids);

/// Who delivers.
struct SessionSender {
  std::string server_key;  // In hex.
  std::string folder_id;
};

/// False if its id has been taken meanwhile. See session_counts.hpp for what must follow.
bool insert_session(Transaction& sql, const SessionParcel& parcel, const SessionSender& sender);

/// The column of `sessions` that has what `PartAmounts` has of this part.
std::string_view column_of(SessionPart part);

/// Leaves its row.
void delete_session_parts(Transaction& sql, const std::string& id,
                          std::span<const SessionPart> parts);

// An admin's removals. They need `SqlAccess::write`, so that they commit in the order of their
// numbers.

/// `fingerprint` is that of a session in the server's own folder, which may not be delivered yet.
/// False if there is no such session.
bool remove_session(Transaction& sql, const std::string& id,
                    const std::optional<std::string>& fingerprint);

/// By number, the id that each had in its data folder. At most a thousand.
std::map<std::int64_t, std::string> removals_after(Transaction& sql, std::int64_t number);

}  // namespace chicane
