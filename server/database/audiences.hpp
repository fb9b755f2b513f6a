// Who may see a lap. Each lap has an audience: everybody, or the readers of a locked room. A driver
// has a best lap for each, and a viewer is shown the best of those that it may see.
#pragma once

#include <set>

#include "server/database/entries.hpp"
#include "server/database/transaction.hpp"

namespace chicane {

inline constexpr std::int64_t everybody = 0;

/// Those that a viewer is in, as `sql_list` puts them into a statement.
struct Audiences {
  /// Their ids; or for an admin, who is in very many, a query that gives those.
  std::string list;
};

/// For `IN (...)`.
inline const std::string& sql_list(const Audiences& audiences) {
  return audiences.list;
}

Audiences audiences_of(Transaction& sql, const Viewer& viewer);

/// The viewer's proved keys, for `IN (...)`.
std::string sql_member_keys(const Viewer& viewer);

/// It makes one that nobody is in, for a room whose lock is not known. Any writer may call it.
std::int64_t audience_in(Transaction& sql, const std::optional<LockedRoom>& room);

/// One whose readers are those of any of the rooms. With no rooms it is everybody.
std::int64_t audience_in_any(Transaction& sql, std::span<const LockedRoom> rooms);

/// A board's row, and the audience of a room that offers it.
struct Offer {
  std::int64_t board = 0;
  std::int64_t audience = everybody;

  auto operator<=>(const Offer&) const = default;
};

/// For laps from before there were audiences, once for each server key, after its offers are in
/// `hosts`. Those of a board that only locked rooms offer go to the readers of those rooms.
void lock_inherited_laps(Transaction& sql, const std::string& server,
                         const std::set<Offer>& offers);

}  // namespace chicane
