#pragma once

#include "shared/formats/league/ledger.hpp"

namespace chicane {

/// The keys for the front of a round's grid, pole position first. Whoever else starts goes behind
/// them. The season is one of the ledger's.
std::vector<std::string> grid_of(const Ledger& ledger, const Season& season, std::uint32_t round);

}  // namespace chicane
