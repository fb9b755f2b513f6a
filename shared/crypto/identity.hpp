// Who drove, and who says so. These are plain data; keys.hpp has the cryptography.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "shared/base/result.hpp"

namespace chicane {

using PublicKey = std::array<std::uint8_t, 32>;  // Ed25519.
using Signature = std::array<std::uint8_t, 64>;

inline constexpr std::size_t max_name_bytes = 64;

struct Identity {
  std::string name;
  PublicKey key{};
  bool bot = false;  // As the driver declared.

  bool operator==(const Identity&) const = default;
};

/// A name is 1 to `max_name_bytes` bytes of UTF-8, with no invisible character, and no space of any
/// kind at either end.
Status check_name(std::string_view name);

/// Each pair of a name and a key once, in the order of their first entries.
std::vector<Identity> distinct_drivers(std::span<const Identity> entrants);

}  // namespace chicane
