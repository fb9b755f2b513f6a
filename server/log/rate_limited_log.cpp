#include "server/log/rate_limited_log.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "shared/io/network.hpp"

namespace chicane {

void RateLimitedLog::operator()(std::string_view line) {
  if (!rate_.take(Network::now())) {
    ++dropped_;
  } else if (dropped_ > 0) {
    spdlog::info("{} ({} lines before it were left out)", line, std::exchange(dropped_, 0));
  } else {
    spdlog::info("{}", line);
  }
}

}  // namespace chicane
