// What a championship says on Discord. docs/integrations.md lists the messages.
#pragma once

#include "shared/formats/league/ledger.hpp"

namespace chicane {

/// The JSON to post, if the statement is news of this season. The ledger has the statement already.
std::optional<std::string> discord_message(const Ledger& ledger, const Season& season,
                                           const Statement& statement, std::string_view server_url);

}  // namespace chicane
