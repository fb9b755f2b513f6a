chicane_test(cars REAL_DATA SOURCES car_file_test.cpp tir_file_test.cpp USES chicane_cars)
chicane_test(rigs REAL_DATA SOURCES rig_test.cpp USES chicane_test_process)
add_dependencies(test_rigs chicane)
