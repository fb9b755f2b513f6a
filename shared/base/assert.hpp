// Invariants. They are checked in every build, so the tests run the very code that ships, and a
// server that has gone wrong stops before it signs a result. Input from outside is never asserted:
// it gets an `Error`.
#pragma once

namespace chicane {

/// Prints the place and the condition on stderr, and aborts.
[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace chicane

#define CHICANE_ASSERT(condition) \
  ((condition) ? void() : ::chicane::assertion_failed(#condition, __FILE__, __LINE__))
