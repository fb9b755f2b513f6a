#pragma once

#include "client/cli/audit/ledgers.hpp"

namespace chicane {

/// Holds each championship that the server lists, or that a ledger has, against that ledger.
void check_championships(const AuditContext& context, LedgerAudit& ledgers);

}  // namespace chicane
