add_executable(chicane-bench
  batching.cpp engines.cpp main.cpp measure.cpp peer_race.cpp pile_up.cpp recording.cpp
  snapshots.cpp table.cpp variants.cpp verifying.cpp)
target_link_libraries(chicane-bench PRIVATE
  chicane_cars chicane_driver chicane_replay_file chicane_command_line chicane_test_process chicane_tracks)
add_dependencies(chicane-bench chicane)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS
  "CHICANE_BUILD=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG> build\"")

add_executable(chicane-replay-bench replay_bench.cpp)
target_link_libraries(chicane-replay-bench PRIVATE
  chicane_content_options chicane_driver chicane_test_recordings)

# The peers are optional, and nothing else links them. `./run bench` puts Jolt in build/jolt.
find_package(Jolt CONFIG QUIET NO_DEFAULT_PATH PATHS ${PROJECT_BINARY_DIR}/jolt)
if(Jolt_FOUND)
  # The package's own definitions ask for a profiler and a renderer that its library does not have.
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS
    "JPH_SHARED_LIBRARY;JPH_CROSS_PLATFORM_DETERMINISTIC;JPH_OBJECT_STREAM;NDEBUG")
  chicane_library(bench_jolt SOURCES jolt.cpp PRIVATE chicane_vehicle Jolt::Jolt)
  target_compile_options(chicane_bench_jolt PRIVATE -fno-rtti)
  target_link_libraries(chicane-bench PRIVATE chicane_bench_jolt)
endif()

pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
  chicane_library(bench_bullet SOURCES bullet.cpp PRIVATE chicane_vehicle PkgConfig::bullet)
  target_link_libraries(chicane-bench PRIVATE chicane_bench_bullet)
endif()

target_compile_definitions(chicane-bench PRIVATE
  CHICANE_HAS_JOLT=$<BOOL:${Jolt_FOUND}> CHICANE_HAS_BULLET=$<BOOL:${bullet_FOUND}>)

# For stages/run: line tables, which change no instruction, and addresses that addr2line can read.
option(CHICANE_PROFILE "Let a profile of the benchmark name the simulation's source files" OFF)
if(CHICANE_PROFILE)
  foreach(folder IN ITEMS physics/track physics/vehicle physics/world race)
    get_directory_property(targets DIRECTORY ../../shared/${folder} BUILDSYSTEM_TARGETS)
    set_property(TARGET ${targets} APPEND PROPERTY COMPILE_OPTIONS -g1)
  endforeach()
  target_link_options(chicane-bench PRIVATE -no-pie)
endif()

chicane_test(bench SOURCES bench_test.cpp USES chicane_math chicane_test_process)
add_dependencies(test_bench chicane-bench)
