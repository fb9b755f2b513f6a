#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "tests/support/paths.hpp"

/// A failure counts for more than missing data, so that a skip never hides one.
int main(int argc, char** argv) {
  constexpr int skipped = 77;  // As in tests/CMakeLists.txt.
  const int status = doctest::Context(argc, argv).run();
  return status == 0 && chicane::test::real_data_was_missing() ? skipped : status;
}
