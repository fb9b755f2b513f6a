#pragma once

#include <chrono>
#include <string>

namespace chicane {

/// For the Date header: `Thu, 01 Jan 1970 00:00:00 GMT`, whatever the locale and the time zone.
std::string http_date(std::chrono::system_clock::time_point time);

}  // namespace chicane
