chicane_test(lab SOURCES lab_test.cpp wall_test.cpp USES chicane_lab chicane_test_process)
add_dependencies(test_lab chicane)
