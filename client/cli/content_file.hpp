// What `--out` means to `chicane track` and `chicane car`.
#pragma once

#include <string>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"

namespace chicane {

/// Saves `builtin_toml` under a name that ends in .toml, and otherwise the canonical bytes. Those
/// never get the name of a text file. `kind` is "track" or "car".
Status save_content(const std::string& path, std::string_view kind, std::string_view builtin_toml,
                    ByteView canonical);

}  // namespace chicane
