// Consecutive frames, packed as the changes from one to the next. Replays and the network share it.
// docs/replay-format.md gives the bits.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "shared/base/bytes.hpp"
#include "shared/base/result.hpp"
#include "shared/physics/world/frame.hpp"

namespace chicane {

/// `before` holds an input for each seat: those of the frame before the first, or any others that
/// the reader knows too.
Bytes encode_frames(std::span<const Input> before, std::span<const Frame> frames);

/// Takes bytes from outside, and replaces `frames`, reusing their storage. The inputs come out
/// valid; whether the events fit a scene is for `check_frame` to say.
Status decode_frames(std::span<const Input> before, ByteView bytes, std::size_t max_frames,
                     std::vector<Frame>& frames);

}  // namespace chicane
