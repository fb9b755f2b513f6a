chicane_library(durable_files COLD SOURCES durable_files.cpp USES chicane_files)
chicane_library(folded_name SOURCES folded_name.cpp PRIVATE PkgConfig::utf8proc)
chicane_library(storage_budget SOURCES storage_budget.cpp USES chicane_base)
chicane_library(worker COLD SOURCES worker.cpp PRIVATE spdlog::spdlog Threads::Threads)
