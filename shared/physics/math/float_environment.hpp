#pragma once

#include <cstdint>

#if defined(__SSE2__)
#include <xmmintrin.h>
#elif !defined(__aarch64__) && !defined(__wasm__)
#include <cfenv>
#endif

namespace chicane {

/// Sets IEEE arithmetic while it lives: round to nearest, denormals kept, no traps. A program
/// that embeds the simulation may have chosen otherwise, and gets its choice back.
///
/// Every entry point whose bits matter holds one. Compilers may move arithmetic across a change
/// of mode, but not reads of memory or calls, so create it before anything else.
class FloatEnvironment {
 public:
  FloatEnvironment() : outer_(read_mode()) {
    if (outer_ != ieee_mode) {
      write_mode(ieee_mode);
    }
    asm volatile("" ::: "memory");
  }

  ~FloatEnvironment() {
    asm volatile("" ::: "memory");
    if (outer_ != ieee_mode) {
      write_mode(outer_);
    }
  }

  FloatEnvironment(const FloatEnvironment&) = delete;
  FloatEnvironment& operator=(const FloatEnvironment&) = delete;

 private:
#if defined(__SSE2__)
  using Mode = std::uint32_t;
  static constexpr Mode ieee_mode = 0x1f80;
  static constexpr Mode status_flags = 0x3f;
  static Mode read_mode() { return _mm_getcsr() & ~status_flags; }
  static void write_mode(Mode mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
  using Mode = std::uint64_t;
  static constexpr Mode ieee_mode = 0;
  static Mode read_mode() {
    Mode mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write_mode(Mode mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#elif defined(__wasm__)
  // WebAssembly has one mode only.
  using Mode = int;
  static constexpr Mode ieee_mode = 0;
  static Mode read_mode() { return ieee_mode; }
  static void write_mode(Mode /*mode*/) {}
#else
  using Mode = int;
  static constexpr Mode ieee_mode = FE_TONEAREST;
  static Mode read_mode() { return std::fegetround(); }
  static void write_mode(Mode mode) { std::fesetround(mode); }
#endif

  Mode outer_;
};

}  // namespace chicane
