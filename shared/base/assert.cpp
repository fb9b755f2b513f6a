#include "shared/base/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace chicane {

void assertion_failed(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: a fault in Chicane: `%s` does not hold\n", file, line, condition);
  std::abort();
}

}  // namespace chicane
