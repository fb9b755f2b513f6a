// What the simulation demands of the compiler, and the namespace of each instruction set.
//
// Vector code is compiled once for each instruction set, with CHICANE_ISA set to its name. Every
// inline function that such code may call sits in `inline namespace CHICANE_ISA`. Otherwise the
// linker could keep the AVX2 copy for all callers, and the program would die on older processors.
#pragma once

#include <cfloat>
#include <limits>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Fast-math changes the simulation's bits. Build without it."
#endif

// s390x reports 1 in strict C++ for the sake of its C library's float_t, yet computes in float.
#if FLT_EVAL_METHOD != 0 && !defined(__s390x__)
#error "x87 arithmetic changes the simulation's bits. Build with -msse2 -mfpmath=sse."
#endif

static_assert(std::numeric_limits<float>::is_iec559 && std::numeric_limits<double>::is_iec559);

#ifndef CHICANE_ISA
#define CHICANE_ISA baseline
#endif

// Inlines every call in a function, which keeps lanes in registers. With a sanitizer's checks, that
// function would take minutes to compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CHICANE_FLATTEN
#else
#define CHICANE_FLATTEN [[gnu::flatten]]
#endif
