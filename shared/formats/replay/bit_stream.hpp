// Bits, lowest first within each byte, and Exp-Golomb numbers made of them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "shared/base/bytes.hpp"

namespace chicane {

class BitWriter {
 public:
  void bit(bool set) {
    if (count_ % 8 == 0) {
      bytes_.push_back(0);
    }
    bytes_.back() |= static_cast<std::uint8_t>(static_cast<unsigned>(set) << (count_ % 8));
    ++count_;
  }

  void bits(std::uint32_t value, int width) {
    for (int place = 0; place < width; ++place) {
      bit(((value >> place) & 1U) != 0);
    }
  }

  /// Numbers below 2^order take order + 1 bits, and each doubling takes two more.
  void number(std::uint32_t value, int order = 0) {
    const std::uint32_t shifted = value + (1U << order);
    const int width = 31 - std::countl_zero(shifted);
    bits(0, width - order);
    bit(true);
    bits(shifted, width);
  }

  /// As the numbers 0, 1, 2, 3... for 0, -1, 1, -2...
  void signed_number(std::int32_t value, int order = 0) {
    number(static_cast<std::uint32_t>(value < 0 ? -2 * value - 1 : 2 * value), order);
  }

  Bytes finish() && { return std::move(bytes_); }

 private:
  Bytes bytes_;
  std::size_t count_ = 0;
};

/// Reading too far, or too large a number, gives zeros and makes `failed` true.
class BitReader {
 public:
  explicit BitReader(ByteView bytes) : bytes_(bytes) {}

  bool bit() {
    if (count_ / 8 >= bytes_.size()) {
      failed_ = true;
      return false;
    }
    const bool set = ((bytes_[count_ / 8] >> (count_ % 8)) & 1) != 0;
    ++count_;
    return set;
  }

  std::uint32_t bits(int width) {
    std::uint32_t value = 0;
    for (int place = 0; place < width; ++place) {
      value |= static_cast<std::uint32_t>(bit()) << place;
    }
    return value;
  }

  std::uint32_t number(int order = 0) {
    int width = order;
    while (!bit()) {
      if (++width > max_width) {
        failed_ = true;
        return 0;
      }
    }
    return (1U << width) + bits(width) - (1U << order);
  }

  std::int32_t signed_number(int order = 0) {
    const auto folded = static_cast<std::int32_t>(number(order));
    return folded % 2 == 0 ? folded / 2 : -(folded / 2) - 1;
  }

  bool failed() const { return failed_; }

  /// Whether all that is left is the zeros that fill the last byte.
  bool at_end() const {
    return (count_ + 7) / 8 == bytes_.size() &&
           (count_ % 8 == 0 || bytes_.back() >> (count_ % 8) == 0);
  }

 private:
  /// Leaves room to add any two numbers in 32 bits.
  static constexpr int max_width = 24;

  ByteView bytes_;
  std::size_t count_ = 0;
  bool failed_ = false;
};

}  // namespace chicane
