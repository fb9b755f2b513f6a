chicane_test(lab
  SOURCES frame_rate_test.cpp lab_test.cpp wall_test.cpp
  USES chicane_lab chicane_test_process chicane_time)
add_dependencies(test_lab chicane)
