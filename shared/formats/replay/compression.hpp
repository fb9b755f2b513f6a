// A replay's records, to and from zstd.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "shared/formats/replay/container.hpp"

namespace chicane {

/// Nothing, if the record would be no smaller, or would shrink by more than a reader allows.
std::optional<Bytes> compress_record(ByteView plain);

/// For `ReplaySource::decompress`.
Status decompress_record(ByteView stored, std::span<std::uint8_t> plain);

/// For the bytes of a file.
ReplaySource memory_source(Bytes bytes);

}  // namespace chicane
