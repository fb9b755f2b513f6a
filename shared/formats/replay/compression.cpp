#include "shared/formats/replay/compression.hpp"

#include <utility>

#include <zstd.h>

namespace chicane {
namespace {

/// Quick enough to run between two ticks.
constexpr int compression_level = 3;

}  // namespace

std::optional<Bytes> compress_record(ByteView plain) {
  Bytes packed(ZSTD_compressBound(plain.size()));
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), compression_level);
  if (ZSTD_isError(size) != 0 || size >= plain.size() ||
      plain.size() > size * max_compression_ratio) {
    return std::nullopt;
  }
  packed.resize(size);
  return packed;
}

Status decompress_record(ByteView stored, std::span<std::uint8_t> plain) {
  // The library also reads the formats from before its version 1, with code that is less tested.
  const bool current = stored.size() >= sizeof(std::uint32_t) &&
                       from_little_endian<std::uint32_t>(stored) == ZSTD_MAGICNUMBER &&
                       ZSTD_findFrameCompressedSize(stored.data(), stored.size()) == stored.size();
  if (!current ||
      ZSTD_decompress(plain.data(), plain.size(), stored.data(), stored.size()) != plain.size()) {
    return fail("it does not unpack to the {} bytes that it declares", plain.size());
  }
  return {};
}

ReplaySource memory_source(Bytes bytes) {
  ReplaySource source = unwrapped_source(std::move(bytes));
  source.decompress = decompress_record;
  return source;
}

}  // namespace chicane
