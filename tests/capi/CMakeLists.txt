chicane_test(capi SOURCES capi_test.cpp endurance_test.cpp learners_test.cpp USES chicane_c)

# The examples show that the header is C. The Python tests race them.
enable_language(C)
foreach(example bot pit_stop)
  add_executable(example-${example} ${PROJECT_SOURCE_DIR}/client/capi/examples/${example}.c)
  target_link_libraries(example-${example} PRIVATE chicane_c chicane_options m)
  set_target_properties(example-${example} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endforeach()
