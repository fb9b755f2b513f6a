chicane_library(server_base COLD
  SOURCES durable_files.cpp folded_name.cpp storage_budget.cpp worker.cpp
  USES chicane_crypto chicane_files spdlog::spdlog Threads::Threads PRIVATE PkgConfig::utf8proc)
