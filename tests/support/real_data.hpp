#pragma once

#include <doctest/doctest.h>

#include "tests/support/paths.hpp"

namespace chicane::test {

/// Marks a case that calls `real_data`. Its `chicane_test` must say REAL_DATA.
inline doctest::test_suite needs_real_data() {
  return doctest::test_suite("real-data");
}

}  // namespace chicane::test
