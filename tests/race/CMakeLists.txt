chicane_test(race
  SOURCES classification_test.cpp ../world/allocations.cpp marshal_test.cpp race_test.cpp
    session_test.cpp time_to_go_test.cpp time_trial_test.cpp
  USES chicane_command_line chicane_race chicane_test_recordings)
