chicane_library(test_recordings SOURCES recordings.cpp
  USES chicane_replay_file PRIVATE chicane_cars)

chicane_test(replay
  SOURCES episode_test.cpp forgery_test.cpp known_content_test.cpp replay_test.cpp size_test.cpp
  USES chicane_test_recordings chicane_cars chicane_driver chicane_replay_file chicane_results
    chicane_schemas chicane_tracks PkgConfig::zstd)

chicane_test(replay_commands SOURCES commands_test.cpp
  USES chicane_test_recordings chicane_cars chicane_test_process chicane_tracks)
add_dependencies(test_replay_commands chicane)
