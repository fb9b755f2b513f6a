chicane_library(logging COLD SOURCES logging.cpp rate_limited_log.cpp
  PRIVATE chicane_network spdlog::spdlog Threads::Threads)
