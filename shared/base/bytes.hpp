// Byte buffers, and numbers in little-endian order whatever the machine's own.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace chicane {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline Bytes concatenate(std::initializer_list<ByteView> parts) {
  Bytes whole;
  for (const ByteView part : parts) {
    whole.insert(whole.end(), part.begin(), part.end());
  }
  return whole;
}

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <Number T>
constexpr std::array<std::uint8_t, sizeof(T)> to_little_endian(T value) {
  const auto native = std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value);
  std::array<std::uint8_t, sizeof(T)> bytes{};
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    bytes[i] = native[std::endian::native == std::endian::little ? i : sizeof(T) - 1 - i];
  }
  return bytes;
}

/// Reads the first `sizeof(T)` bytes, which must be there.
template <Number T>
constexpr T from_little_endian(ByteView bytes) {
  std::array<std::uint8_t, sizeof(T)> native{};
  for (std::size_t i = 0; i < sizeof(T); ++i) {
    native[i] = bytes[std::endian::native == std::endian::little ? i : sizeof(T) - 1 - i];
  }
  return std::bit_cast<T>(native);
}

template <Number T>
void append_little_endian(Bytes& out, T value) {
  for (const std::uint8_t byte : to_little_endian(value)) {
    out.push_back(byte);
  }
}

}  // namespace chicane
