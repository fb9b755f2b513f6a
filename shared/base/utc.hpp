#pragma once

#include <chrono>
#include <ctime>
#include <locale>
#include <string>

#include <fmt/chrono.h>

namespace chicane {

inline std::tm utc_calendar(std::chrono::microseconds since_1970) {
  return fmt::gmtime(std::time_t{std::chrono::floor<std::chrono::seconds>(since_1970).count()});
}

/// `2026-03-14T15:09:26Z`.
inline std::string format_utc(std::chrono::microseconds since_1970) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}Z", utc_calendar(since_1970));
}

inline std::chrono::microseconds time_since_1970() {
  return std::chrono::floor<std::chrono::microseconds>(
      std::chrono::system_clock::now().time_since_epoch());
}

/// For the Date header: `Thu, 01 Jan 1970 00:00:00 GMT`, whatever the locale and the time zone.
inline std::string http_date(std::chrono::system_clock::time_point time) {
  return fmt::format(std::locale::classic(), "{:%a, %d %b %Y %H:%M:%S} GMT",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

}  // namespace chicane
