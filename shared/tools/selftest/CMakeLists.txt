chicane_library(selftest SOURCES arithmetic.cpp golden_replays.cpp selftest.cpp USES chicane_replay)

# `./run golden` fills pinned/. Each replay there, with its .results file, becomes an initialiser
# {"name", {"bytes", size}, results hash}.
file(GLOB replays CONFIGURE_DEPENDS pinned/*.ghost pinned/*.replay)
set(entries "")
foreach(replay IN LISTS replays)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${replay} ${replay}.results)
  file(STRINGS ${replay}.results results)
  cmake_path(GET replay FILENAME name)
  file(SIZE ${replay} size)
  file(READ ${replay} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped ${hex})
  string(APPEND entries "{\"${name}\", {\"${escaped}\", ${size}}, 0x${results}U},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/golden_replays.inc CONTENT "@entries@" @ONLY)
target_include_directories(chicane_selftest PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
