chicane_test(pits REAL_DATA
  SOURCES
    ../world/allocations.cpp lane_test.cpp limiter_test.cpp odd_driving_test.cpp pass_test.cpp
    pit_rig.cpp placement_test.cpp race_rig.cpp shortcut_test.cpp stop_test.cpp wall_test.cpp
  USES chicane_cars chicane_lab chicane_race chicane_tracks)
