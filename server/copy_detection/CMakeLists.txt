# Whether one lap's inputs follow another's. It does no I/O.
chicane_library(copy_detection SOURCES input_trace.cpp likeness.cpp probes.cpp
  USES chicane_race PRIVATE PkgConfig::zstd)
