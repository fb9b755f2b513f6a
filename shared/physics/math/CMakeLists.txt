chicane_library(math SOURCES simd_path.cpp USES chicane_base)
