// The canonical car as bytes (schemas/car.fbs): what a server sends and a replay holds.
#pragma once

#include <cstddef>
#include <string_view>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"
#include "shared/physics/vehicle/car_model.hpp"

namespace chicane {

inline constexpr std::size_t max_car_name_bytes = 100;

/// No valid car's encoding is longer.
inline constexpr std::size_t max_encoded_car_bytes = 4096;

/// Printable text of at most `max_car_name_bytes`.
bool is_car_name(std::string_view name);

Bytes encode_car(const CarSpec& spec);

/// Trusts nothing in the bytes, which need no alignment.
Result<CarModel> decode_car(ByteView bytes);

/// Whether the bytes claim to be a canonical car, of any version.
bool is_encoded_car(ByteView bytes);

/// Whether they are one of a later version than `decode_car` reads.
bool is_newer_car(ByteView bytes);

/// What a car's id is the digest of. docs/cars.md gives the order.
Bytes simulated_values(const CarSpec& spec);

}  // namespace chicane
