# The package is tested where it lies, on this build's library. `./run test` makes the environment
# in build/python, and `./run from-git` tests a real `pip install`.
add_custom_target(python_tests DEPENDS chicane chicane-server chicane_c example-bot
  example-pit_stop)
chicane_pytest(python)
set_property(TEST python APPEND PROPERTY ENVIRONMENT
  CHICANE_LIBRARY=$<TARGET_FILE:chicane_c> PYTHONPATH=${PROJECT_SOURCE_DIR}/client/python)

add_executable(native-rate native_rate.cpp)
target_link_libraries(native-rate PRIVATE chicane_cars chicane_files chicane_tracks chicane_world)
set_target_properties(native-rate PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
