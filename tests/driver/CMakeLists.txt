chicane_library(test_contest SOURCES contest.cpp USES chicane_driver)

chicane_test(driver REAL_DATA
  SOURCES ace_test.cpp conditions_test.cpp driver_test.cpp figures.cpp flags_test.cpp
    pitting_test.cpp plan_test.cpp pursuit_test.cpp racecraft_test.cpp strategy_test.cpp
  USES chicane_test_contest chicane_cars chicane_text chicane_tracks)
# These tests loop over millions of ticks.
target_compile_options(test_driver PRIVATE -O1)

# It is a program of its own, so that it runs beside the others.
chicane_test(hour_race SOURCES hour_test.cpp
  USES chicane_test_contest chicane_test_recordings chicane_cars chicane_tracks)
