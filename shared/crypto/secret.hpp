// All the chance that a server or a client needs comes from one secret, so a test can repeat it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/base/bytes.hpp"

namespace chicane {

/// Random, and new for each start of a server and for each connection of a client.
using Secret = std::array<std::uint8_t, 32>;

/// From the system's source of randomness.
Secret random_secret();

/// Bytes that nobody can foresee without the secret: its keyed BLAKE2b-256 of `purpose`, a zero
/// byte and `subject`.
Secret derive_from(const Secret& secret, std::string_view purpose, ByteView subject = {});

/// Its BLAKE2b-256.
Secret password_secret(std::string_view password);

/// Shows that a driver knows a room's password, on the connection of this `join_statement` only.
Bytes prove_password(std::string_view password, ByteView statement);

/// Takes the same time wherever they differ.
bool is_same_secret(ByteView a, ByteView b);

}  // namespace chicane
