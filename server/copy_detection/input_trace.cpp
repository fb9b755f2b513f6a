#include "server/copy_detection/input_trace.hpp"

#include <limits>

#include <zstd.h>

#include "shared/race/trial_run.hpp"

namespace chicane {
namespace {

/// The steering and the pedal of a tick, each as its change from the tick before.
constexpr std::size_t bytes_per_tick = 2 * sizeof(std::int16_t);

static_assert(max_run_ticks * full_steer <= std::numeric_limits<std::int32_t>::max());

}  // namespace

Bytes InputTrace::encode() const {
  Bytes changes;
  changes.reserve(ticks() * bytes_per_tick);
  ControlSums last;
  for (int tick = 0; tick < ticks(); ++tick) {
    const ControlSums now = sum(tick, 1);
    append_little_endian(changes, static_cast<std::int16_t>(now.steer - last.steer));
    append_little_endian(changes, static_cast<std::int16_t>(now.pedal - last.pedal));
    last = now;
  }
  Bytes stored(ZSTD_compressBound(changes.size()));
  stored.resize(ZSTD_compress(stored.data(), stored.size(), changes.data(), changes.size(),
                              ZSTD_CLEVEL_DEFAULT));
  return stored;
}

std::optional<InputTrace> InputTrace::decode(ByteView stored) {
  // zstd's codes for an error are larger still.
  const unsigned long long size = ZSTD_getFrameContentSize(stored.data(), stored.size());
  if (size > max_run_ticks * bytes_per_tick) {
    return std::nullopt;
  }
  Bytes changes(size);
  if (ZSTD_decompress(changes.data(), changes.size(), stored.data(), stored.size()) != size) {
    return std::nullopt;
  }
  InputTrace trace;
  trace.totals_.reserve(size / bytes_per_tick + 1);
  ControlSums now;
  for (ByteView rest = changes; rest.size() >= bytes_per_tick;
       rest = rest.subspan(bytes_per_tick)) {
    now.steer += from_little_endian<std::int16_t>(rest);
    now.pedal += from_little_endian<std::int16_t>(rest.subspan(sizeof(std::int16_t)));
    if (std::abs(now.steer) > full_steer || std::abs(now.pedal) > full_pedal) {
      return std::nullopt;
    }
    trace.add(now.steer, now.pedal);
  }
  return trace;
}

}  // namespace chicane
