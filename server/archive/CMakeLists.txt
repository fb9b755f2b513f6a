chicane_library(archive COLD
  SOURCES archive.cpp archive_files.cpp archive_names.cpp recovery.cpp replay_stream.cpp
    results_folder.cpp retention.cpp session_index.cpp
  USES chicane_metrics chicane_replay_file chicane_results chicane_storage_budget
  PRIVATE chicane_durable_files chicane_results_text chicane_text chicane_worker
    nlohmann_json::nlohmann_json spdlog::spdlog)
