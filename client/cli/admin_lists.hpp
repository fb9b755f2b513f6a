// The orders of `chicane admin` that only list, and how their rows read. What people wrote comes
// last in a row, since nobody knows how wide a terminal draws it.
#pragma once

#include "shared/cli/output.hpp"

namespace chicane {

struct AdminList {
  std::string_view order;
  const char* field;  // Of the answer.
  std::string_view plural;
  std::string (*line_of)(const Json& row);
};

/// Null for an order that is no list.
const AdminList* find_admin_list(std::string_view order);

}  // namespace chicane
