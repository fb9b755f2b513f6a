chicane_library(logging COLD SOURCES logging.cpp
  PRIVATE chicane_base spdlog::spdlog Threads::Threads)
