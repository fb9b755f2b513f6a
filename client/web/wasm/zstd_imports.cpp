// The part of libzstd that seals use, on top of the page's build of it. That build does not say
// where a frame ends, and allocates whatever a frame claims, so the frame's outline is read here,
// as RFC 8878 gives it.
#include <array>
#include <cstdint>
#include <optional>

#include <zstd.h>

#include "client/web/wasm/bridge.hpp"

// Both return the size of the result, or -1.
CHICANE_IMPORT(std::size_t, zstd_pack)(void* into, std::size_t capacity, const void* plain,
                                       std::size_t size, int level);
CHICANE_IMPORT(std::size_t, zstd_unpack)(void* into, std::size_t capacity, const void* frame,
                                         std::size_t size);

namespace chicane {
namespace {

constexpr auto zstd_failure = static_cast<std::size_t>(-1);

struct ZstdOutline {
  std::size_t stored_bytes = 0;
  std::optional<std::uint64_t> plain_bytes;
  bool has_window = false;
};

/// Reads little-endian numbers, and gives zeros beyond the end.
struct ZstdCursor {
  ByteView bytes;
  std::uint64_t at = 0;

  bool overran() const { return at > bytes.size(); }

  std::uint64_t take(std::size_t width) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < width; ++i, ++at) {
      value |= std::uint64_t{at < bytes.size() ? bytes[static_cast<std::size_t>(at)] : 0U} << 8 * i;
    }
    return value;
  }
};

void skip_blocks(ZstdCursor& cursor) {
  constexpr std::uint64_t repeated_byte = 1;
  for (bool last = false; !last && !cursor.overran();) {
    const std::uint64_t head = cursor.take(3);
    last = (head & 1U) != 0;
    cursor.at += (head >> 1U & 3U) == repeated_byte ? 1 : head >> 3U;
  }
}

std::optional<ZstdOutline> outline_of(const void* frame, std::size_t size) {
  ZstdCursor cursor{{static_cast<const std::uint8_t*>(frame), size}};
  if (cursor.take(4) != ZSTD_MAGICNUMBER) {
    return std::nullopt;
  }
  const auto descriptor = static_cast<std::size_t>(cursor.take(1));
  const bool single_segment = (descriptor & 0x20U) != 0;
  const bool has_checksum = (descriptor & 0x04U) != 0;
  const std::size_t window_bytes = single_segment ? 0 : 1;
  const std::array<std::size_t, 4> dictionary_widths{0, 1, 2, 4};
  const std::array<std::size_t, 4> size_widths{1 - window_bytes, 2, 4, 8};
  cursor.at += window_bytes + dictionary_widths[descriptor & 3U];

  ZstdOutline outline{.has_window = !single_segment};
  if (const std::size_t width = size_widths[descriptor >> 6U]; width > 0) {
    outline.plain_bytes = cursor.take(width) + (width == 2 ? 256 : 0);
  }
  skip_blocks(cursor);
  cursor.at += has_checksum ? 4 : 0;
  outline.stored_bytes = static_cast<std::size_t>(cursor.at);
  return cursor.overran() ? std::nullopt : std::optional(outline);
}

/// A 64-bit libzstd takes windows of under 4 GiB, and a 32-bit one only of under 2. No record is
/// near that long, so half the window unpacks to the same bytes.
Bytes with_32_bit_window(const void* frame, std::size_t size, const ZstdOutline& outline) {
  constexpr std::size_t window_at = 5;
  constexpr unsigned mantissa_bits = 3;
  constexpr unsigned exponent_of_2_gib = 21;
  const auto* first = static_cast<const std::uint8_t*>(frame);
  Bytes copy(first, first + size);
  if (outline.has_window && copy[window_at] >> mantissa_bits == exponent_of_2_gib) {
    copy[window_at] -= 1U << mantissa_bits;
  }
  return copy;
}

}  // namespace
}  // namespace chicane

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libzstd's are in camel case.

unsigned ZSTD_isError(std::size_t result) {
  return result == chicane::zstd_failure ? 1 : 0;
}

std::size_t ZSTD_compressBound(std::size_t size) {
  return ZSTD_COMPRESSBOUND(size);
}

std::size_t ZSTD_compress(void* into, std::size_t capacity, const void* plain, std::size_t size,
                          int level) {
  return zstd_pack(into, capacity, plain, size, level);
}

std::size_t ZSTD_findFrameCompressedSize(const void* frame, std::size_t size) {
  const auto outline = chicane::outline_of(frame, size);
  return outline ? outline->stored_bytes : chicane::zstd_failure;
}

std::size_t ZSTD_decompress(void* into, std::size_t capacity, const void* frame, std::size_t size) {
  const auto outline = chicane::outline_of(frame, size);
  if (!outline || outline->plain_bytes.value_or(0) > capacity) {
    return chicane::zstd_failure;
  }
  const chicane::Bytes narrowed = chicane::with_32_bit_window(frame, size, *outline);
  return zstd_unpack(into, capacity, narrowed.data(), size);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
