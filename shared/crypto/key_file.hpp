// The text of a key file, which the command line and the page both read and write.
#pragma once

#include <string>
#include <string_view>

#include "shared/crypto/keys.hpp"

namespace chicane {

struct NamedKey {
  KeyPair key;
  /// Its driver's. It is empty for a server, and for a driver who has chosen none.
  std::string name;
};

/// The text has no space at either end. No error repeats a secret.
Result<NamedKey> parse_key_file(std::string_view text);

std::string format_key_file(const NamedKey& named);

}  // namespace chicane
