chicane_test(lab REAL_DATA
  SOURCES frame_rate_test.cpp lab_test.cpp wall_test.cpp
  USES chicane_lab chicane_test_process chicane_time chicane_tracks)
add_dependencies(test_lab chicane)
