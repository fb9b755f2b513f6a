chicane_library(test_scenarios SOURCES endurance_scenarios.cpp recording.cpp scenarios.cpp
  USES chicane_replay_file PRIVATE chicane_cars chicane_files chicane_tracks)

add_executable(chicane-golden write_golden.cpp)
target_link_libraries(chicane-golden PRIVATE chicane_files chicane_test_scenarios)
set_target_properties(chicane-golden PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

chicane_test(golden SOURCES endurance_features.cpp features.cpp golden_test.cpp revision_1_test.cpp
  USES chicane_selftest chicane_test_scenarios)

chicane_test(determinism SOURCES determinism_test.cpp
  USES chicane_content_id chicane_cars chicane_driver chicane_selftest chicane_test_process
    chicane_test_scenarios chicane_tracks)
add_dependencies(test_determinism chicane)
