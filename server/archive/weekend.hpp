// A weekend is a room's practice, qualifying and race on one track, with any restarts of them.
#pragma once

#include <string_view>

namespace chicane {

/// Of the summaries of two sessions that one room stored one after the other.
bool share_a_weekend(std::string_view earlier_summary, std::string_view later_summary);

}  // namespace chicane
