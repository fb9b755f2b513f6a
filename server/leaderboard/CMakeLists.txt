chicane_library(leaderboard COLD
  SOURCES backlog.cpp leaderboard.cpp live_laps.cpp proof.cpp spool.cpp uploads.cpp
  USES chicane_database chicane_metrics chicane_registry chicane_replay_file chicane_storage_budget
  PRIVATE chicane_content_id chicane_durable_files chicane_known_content chicane_text
    chicane_track_codec chicane_udp chicane_worker nlohmann_json::nlohmann_json spdlog::spdlog)
