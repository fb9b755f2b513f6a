#pragma once

#include <chrono>
#include <functional>

#include "shared/tools/lab/rig.hpp"

namespace chicane::lab {

/// What a client does with one frame of this length, at whose end it read these controls.
using FrameHandler = std::function<void(Rig&, std::chrono::nanoseconds, const Input&)>;

/// The `frame-rate` experiment on any client. Each drive gets a copy of `client`.
Report check_frame_rates(const FrameHandler& client);

}  // namespace chicane::lab
