add_library(chicane_c SHARED
  actions.cpp batch_api.cpp batch_stepper.cpp boundary.cpp canvas.cpp client_api.cpp
  conversions.cpp endurance_readings.cpp episode_files.cpp episode_start.cpp live_driver.cpp
  local_readings.cpp local_removals.cpp local_scene.cpp local_world.cpp observation_bounds.cpp
  replay_api.cpp saved_episode.cpp scene_api.cpp scene_endurance.cpp snapshot_api.cpp top_view.cpp
  track_drawing.cpp world_api.cpp)
target_link_libraries(chicane_c PRIVATE
  chicane_driver chicane_join chicane_replay_file chicane_schemas chicane_sensors Threads::Threads)
target_compile_definitions(chicane_c PRIVATE CHICANE_VERSION="${PROJECT_VERSION}")

# A parent project sees what an installation gives: the same target, and chicane.h alone.
add_library(Chicane::chicane ALIAS chicane_c)
set(public ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${public})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/chicane.h ${public}/chicane.h SYMBOLIC)
target_include_directories(chicane_c INTERFACE $<BUILD_INTERFACE:${public}>)

# Hidden visibility alone would still export the standard library's templates.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(chicane_c PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
set_target_properties(chicane_c PROPERTIES
  OUTPUT_NAME chicane
  EXPORT_NAME chicane
  VERSION ${PROJECT_VERSION}
  SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
  LINK_DEPENDS ${exports})
