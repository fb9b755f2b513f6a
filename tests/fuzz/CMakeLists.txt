# Each NAME_fuzzer.cpp becomes fuzz_NAME. Without CHICANE_FUZZ they are only compiled, which keeps
# them from rotting.
function(chicane_fuzzer name)
  if(CHICANE_FUZZ)
    add_executable(fuzz_${name} ${name}_fuzzer.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}_fuzzer.cpp)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
endfunction()

chicane_fuzzer(broadcast chicane_files chicane_follower)
chicane_fuzzer(car chicane_cars chicane_text)
chicane_fuzzer(csv chicane_text)
chicane_fuzzer(map chicane_tracks)
chicane_fuzzer(message chicane_net)
chicane_fuzzer(packet chicane_udp)
chicane_fuzzer(replay chicane_replay_file)
chicane_fuzzer(server chicane_rooms chicane_test_recordings)
chicane_fuzzer(snapshot chicane_test_recordings chicane_test_scenarios)
chicane_fuzzer(tir chicane_cars chicane_text)
chicane_fuzzer(torcs chicane_tracks)
chicane_fuzzer(track chicane_tracks)

add_executable(fuzz_seeds seeds.cpp)
target_link_libraries(fuzz_seeds PRIVATE chicane_cars chicane_files chicane_net
  chicane_test_recordings chicane_test_scenarios chicane_tracks chicane_udp)
set_target_properties(fuzz_seeds PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

set_source_files_properties(broadcast_fuzzer.cpp seeds.cpp PROPERTIES COMPILE_DEFINITIONS
  CHICANE_BROADCAST="${PROJECT_SOURCE_DIR}/tests/golden/v1.1/broadcast")
