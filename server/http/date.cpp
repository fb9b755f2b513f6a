#include "server/http/date.hpp"

#include <locale>

#include <fmt/chrono.h>

namespace chicane {

std::string http_date(std::chrono::system_clock::time_point time) {
  return fmt::format(std::locale::classic(), "{:%a, %d %b %Y %H:%M:%S} GMT",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(time)));
}

}  // namespace chicane
