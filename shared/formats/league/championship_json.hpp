// A championship as the API shows it. All of it follows from the ledger, so an audit can compare
// every field. docs/openapi.yaml describes them.
#pragma once

#include "shared/formats/league/ledger.hpp"

namespace chicane {

/// The season is one of the ledger's.
nlohmann::ordered_json championship_json(const Ledger& ledger, const Season& season);

nlohmann::ordered_json entry_json(const SeasonEntry& entry);

}  // namespace chicane
