chicane_test(driver REAL_DATA
  SOURCES ace_test.cpp conditions_test.cpp contest.cpp driver_test.cpp figures.cpp plan_test.cpp
    pursuit_test.cpp racecraft_test.cpp
  USES chicane_cars chicane_driver chicane_race chicane_text chicane_tracks)
# These tests loop over millions of ticks.
target_compile_options(test_driver PRIVATE -O1)
