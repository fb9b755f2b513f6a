#include "client/capi/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace chicane {
namespace {

/// A sample has ten bits for each channel, so that four can be added up in one word.
constexpr std::uint32_t channel_bits = 10;

std::uint32_t sample_of(Colour colour) {
  return colour[0] | colour[1] << channel_bits | colour[2] << 2 * channel_bits;
}

/// Of the first sample whose centre is at or beyond a place, from 0 to `count`.
std::size_t first_sample_from(float pixels, std::size_t count) {
  return static_cast<std::size_t>(
      std::ceil(clamp(2 * pixels - 0.5F, 0, static_cast<float>(count))));
}

}  // namespace

Canvas::Canvas(std::uint32_t width, std::uint32_t height, Colour background)
    : columns_(std::size_t{2} * width),
      rows_(std::size_t{2} * height),
      samples_(columns_ * rows_, sample_of(background)) {}

void Canvas::fill(const Corners& corners, Colour colour) {
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
  const std::size_t end_row = first_sample_from(bottom.y, rows_);
  for (std::size_t row = first_sample_from(top.y, rows_); row < end_row; ++row) {
    const float y = (static_cast<float>(row) + 0.5F) / 2;
    float left = std::numeric_limits<float>::max();
    float right = std::numeric_limits<float>::lowest();
    for (std::size_t i = 0; i < corners.size(); ++i) {
      // From its upper end, so that an edge rounds the same way for both its shapes.
      const auto [upper, lower] =
          std::ranges::minmax(corners[i], corners[(i + 1) % corners.size()], {}, &Vec2::y);
      if (upper.y <= y && y < lower.y) {
        const float x = lerp(upper.x, lower.x, (y - upper.y) / (lower.y - upper.y));
        left = min(left, x);
        right = max(right, x);
      }
    }
    if (left < right) {
      std::uint32_t* samples = &samples_[row * columns_];
      std::fill(samples + first_sample_from(left, columns_),
                samples + first_sample_from(right, columns_), sample_of(colour));
    }
  }
}

void Canvas::write(std::uint8_t* pixels) const {
  for (std::size_t row = 0; row < rows_; row += 2) {
    const std::uint32_t* upper = &samples_[row * columns_];
    const std::uint32_t* lower = upper + columns_;
    for (std::size_t column = 0; column < columns_; column += 2) {
      const std::uint32_t sum =
          upper[column] + upper[column + 1] + lower[column] + lower[column + 1];
      for (std::uint32_t channel = 0; channel < 3; ++channel) {
        *pixels++ = static_cast<std::uint8_t>(sum >> (channel * channel_bits + 2));
      }
    }
  }
}

}  // namespace chicane
