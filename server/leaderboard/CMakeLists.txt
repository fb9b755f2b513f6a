chicane_library(leaderboard
  SOURCES backlog.cpp hosted_boards.cpp leaderboard.cpp live_laps.cpp proof.cpp
    database_worker.cpp spool.cpp uploads.cpp
  USES chicane_access chicane_api chicane_router chicane_metrics chicane_replay_file chicane_storage_budget
  PRIVATE chicane_car_id chicane_durable_files chicane_known_content chicane_database chicane_text
    chicane_track_codec chicane_worker spdlog::spdlog)
