// `Endurance` to and from the FlatBuffer of schemas/endurance.fbs.
#pragma once

#include "shared/base/bytes.hpp"
#include "shared/physics/world/endurance.hpp"

namespace chicane {

Bytes encode_endurance(const Endurance& endurance);

/// Takes bytes from outside. What comes out passes `check`.
Result<Endurance> decode_endurance(ByteView bytes);

}  // namespace chicane
