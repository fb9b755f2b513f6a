// Who owns a name: the first key that used it, or anything that looks like it.
#pragma once

#include <string_view>

#include "server/database/transaction.hpp"
#include "shared/crypto/identity.hpp"

namespace chicane {

/// From the hex that the database holds. All zeros if that is damaged.
PublicKey sql_key(const std::string& digits);

/// The key, in hex.
std::optional<std::string> owner_of_name(Transaction& sql, std::string_view name);

/// The keys that drove under the name in shared sessions which that server's admin may read. A few
/// at most, the latest first.
std::vector<PublicKey> keys_that_drove_as(Transaction& sql, std::string_view name,
                                          const std::string& server);

/// Of a name, or of a key in hex, which is given back as it is.
std::optional<std::string> key_of_driver(Transaction& sql, const std::string& driver);

/// Gives the driver its name; or if that is another's, the name with the start of its key after it.
std::string claim_name(Transaction& sql, const Identity& driver);

}  // namespace chicane
