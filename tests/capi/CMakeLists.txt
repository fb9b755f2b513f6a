chicane_test(capi SOURCES capi_test.cpp learners_test.cpp USES chicane_c)

# The example shows that the header is C. The Python tests race it.
enable_language(C)
add_executable(example-bot ${PROJECT_SOURCE_DIR}/client/capi/examples/bot.c)
target_link_libraries(example-bot PRIVATE chicane_c chicane_options m)
set_target_properties(example-bot PROPERTIES
  C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
