chicane_library(server_base COLD
  SOURCES durable_files.cpp storage_budget.cpp worker.cpp
  USES chicane_crypto chicane_files chicane_folded_name spdlog::spdlog Threads::Threads)
