// Logs what clients cause, at a rate that they cannot raise. It is for one thread.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/base/rate_limit.hpp"
#include "shared/io/network.hpp"

namespace chicane {

class RateLimitedLog {
 public:
  void operator()(std::string_view line) {
    if (!rate_.take(Network::now())) {
      ++dropped_;
    } else if (dropped_ > 0) {
      spdlog::info("{} ({} lines before it were left out)", line, std::exchange(dropped_, 0));
    } else {
      spdlog::info("{}", line);
    }
  }

 private:
  /// A full room that arrives at once still fits.
  RateLimit rate_{{.per_second = 2, .burst = 500}};
  std::uint64_t dropped_ = 0;
};

}  // namespace chicane
