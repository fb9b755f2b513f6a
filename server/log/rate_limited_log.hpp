// Logs what clients cause, at a rate that they cannot raise. It is for one thread.
#pragma once

#include <cstdint>
#include <string_view>

#include "server/base/rate_limit.hpp"

namespace chicane {

class RateLimitedLog {
 public:
  void operator()(std::string_view line);

 private:
  /// A full room that arrives at once still fits.
  RateLimit rate_{{.per_second = 2, .burst = 500}};
  std::uint64_t dropped_ = 0;
};

}  // namespace chicane
