#include "shared/formats/replay/frame_codec.hpp"

#include <algorithm>

#include "shared/base/assert.hpp"
#include "shared/formats/replay/bit_stream.hpp"
#include "shared/physics/world/world.hpp"

namespace chicane {
namespace {

/// Steering is seldom still and has more steps than a pedal, so its changes are larger.
constexpr int steer_order = 2;

/// Among the changed buttons, this says that a new pit request follows.
constexpr std::uint32_t pit_changed = 1U << 15U;
static_assert(all_buttons < pit_changed);

void write_events(BitWriter& out, std::span<const Frame> frames) {
  std::size_t last_index = 0;
  for (std::size_t index = 0; index < frames.size(); ++index) {
    for (const Event& event : frames[index].events) {
      out.bit(true);
      out.number(static_cast<std::uint32_t>(index - last_index));
      out.number(static_cast<std::uint32_t>(event.kind));
      out.bits(event.seat, 8);
      out.bits(event.model, 8);
      out.bits(event.slot, 8);
      if (event.kind == EventKind::penalty) {
        out.signed_number(event.seconds);
      } else if (event.kind == EventKind::ballast) {
        out.bits(event.ballast_kg, 16);
      }
      last_index = index;
    }
  }
  out.bit(false);
}

bool read_events(BitReader& in, std::span<Frame> frames) {
  std::size_t index = 0;
  while (in.bit()) {
    index += in.number();
    const std::uint32_t kind = in.number();
    if (index >= frames.size() || kind > static_cast<std::uint32_t>(last_event_kind) ||
        frames[index].events.size() == max_events_per_frame) {
      return false;
    }
    frames[index].events.push_back({.kind = static_cast<EventKind>(kind),
                                    .seat = static_cast<std::uint8_t>(in.bits(8)),
                                    .model = static_cast<std::uint8_t>(in.bits(8)),
                                    .slot = static_cast<std::uint8_t>(in.bits(8))});
    if (Event& event = frames[index].events.back(); event.kind == EventKind::penalty) {
      const std::int32_t seconds = in.signed_number();
      event.seconds = static_cast<std::int16_t>(seconds);
      if (event.seconds != seconds) {
        return false;
      }
    } else if (event.kind == EventKind::ballast) {
      event.ballast_kg = static_cast<std::uint16_t>(in.bits(16));
    }
  }
  return true;
}

void write_change(BitWriter& out, const Input& from, const Input& to) {
  out.bit(from != to);
  if (from != to) {
    out.signed_number(to.steer - from.steer, steer_order);
    out.signed_number(to.throttle - from.throttle);
    out.signed_number(to.brake - from.brake);
    const auto changed = static_cast<std::uint32_t>(to.buttons ^ from.buttons);
    if (to.pit == from.pit) {
      out.number(changed);
    } else {
      out.number(changed | pit_changed);
      out.bits(pack(to.pit), 16);
    }
  }
}

bool read_change(BitReader& in, Input& input) {
  if (!in.bit()) {
    return true;
  }
  const std::int32_t steer = input.steer + in.signed_number(steer_order);
  const std::int32_t throttle = input.throttle + in.signed_number();
  const std::int32_t brake = input.brake + in.signed_number();
  const std::uint32_t changed = in.number();
  const std::uint32_t buttons = input.buttons ^ (changed & ~pit_changed);
  const PitRequest pit = (changed & pit_changed) == 0
                             ? input.pit
                             : unpack_pit_request(static_cast<std::uint16_t>(in.bits(16)));
  input = {.steer = static_cast<std::int16_t>(steer),
           .throttle = static_cast<std::uint8_t>(throttle),
           .brake = static_cast<std::uint8_t>(brake),
           .buttons = static_cast<std::uint16_t>(buttons),
           .pit = pit};
  return input.steer == steer && input.throttle == throttle && input.brake == brake &&
         input.buttons == buttons && is_valid(input);
}

// Frames come in runs with the same inputs. A run's length is written as its difference from the
// last, which is one bit for drivers who sample at a steady rate.
void write_runs(BitWriter& out, std::span<const Input> held, std::span<const Frame> frames) {
  std::int32_t last_length = 0;
  for (auto run = frames.begin(); run != frames.end();) {
    CHICANE_ASSERT(run->inputs.size() == held.size());
    const auto next = std::find_if(run, frames.end(),
                                   [&](const Frame& frame) { return frame.inputs != run->inputs; });
    const auto length = static_cast<std::int32_t>(next - run);
    out.signed_number(length - last_length);
    for (std::size_t seat = 0; seat < held.size(); ++seat) {
      write_change(out, held[seat], run->inputs[seat]);
    }
    held = run->inputs;
    last_length = length;
    run = next;
  }
}

bool read_runs(BitReader& in, std::vector<Input>& held, std::span<Frame> frames) {
  std::int32_t length = 0;
  while (!frames.empty()) {
    length += in.signed_number();
    if (length < 1 || static_cast<std::size_t>(length) > frames.size() || in.failed()) {
      return false;
    }
    for (Input& input : held) {
      if (!read_change(in, input)) {
        return false;
      }
    }
    for (Frame& frame : frames.first(length)) {
      frame.inputs = held;
      frame.events.clear();
    }
    frames = frames.subspan(length);
  }
  return true;
}

}  // namespace

Bytes encode_frames(std::span<const Input> before, std::span<const Frame> frames) {
  BitWriter out;
  out.number(static_cast<std::uint32_t>(frames.size()));
  write_runs(out, before, frames);
  write_events(out, frames);
  return std::move(out).finish();
}

Status decode_frames(std::span<const Input> before, ByteView bytes, std::size_t max_frames,
                     std::vector<Frame>& frames) {
  // `before` may lie in one of the frames that are about to be replaced.
  std::vector<Input> held(before.begin(), before.end());
  BitReader in(bytes);
  const std::size_t count = in.number();
  if (count > max_frames) {
    return fail("{} frames are packed together; expected at most {}", count, max_frames);
  }
  frames.resize(count);
  if (!read_runs(in, held, frames) || !read_events(in, frames) || in.failed() || !in.at_end()) {
    return fail("the packed frames are malformed");
  }
  return {};
}

}  // namespace chicane
