# The options of every target, and the functions that declare targets.

add_library(chicane_options INTERFACE)
target_include_directories(chicane_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(chicane_options INTERFACE
  # A fused multiply-add rounds once where other machines round twice.
  -ffp-contract=off
  # Makes a square root one instruction, with the same result.
  -fno-math-errno
  # A failed assertion names its file from the top of the tree.
  -fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=
  # GCC otherwise spends a sixth of its time collecting garbage. The size is in KiB.
  $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000>
  -pipe
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
  # Designated initialisers leave fields at their defaults on purpose.
  -Wno-missing-field-initializers
  # Clang 19 blames us for a deprecated call inside libstdc++ 12's stable_sort. GCC keeps the check.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${CHICANE_WERROR}>:-Werror>)

# The page's module is many small units, and Clang halves their build with a precompiled header.
if(CHICANE_BROWSER)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(chicane_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(chicane_headers PRIVATE chicane_options)
  target_precompile_headers(chicane_headers PRIVATE <algorithm> <functional> <vector> <fmt/format.h>)
endif()

# chicane_library(<name> [COLD] SOURCES <file>... [USES <target>...] [PRIVATE <target>...])
#
# Declares chicane_<name>. Its headers expose the targets in USES, and hide those in PRIVATE.
# COLD code runs in no tick. It is barely optimised, and so builds two fifths faster.
function(chicane_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg COLD "" "SOURCES;USES;PRIVATE")
  add_library(chicane_${name} STATIC ${arg_SOURCES})
  target_link_libraries(chicane_${name} PUBLIC chicane_options ${arg_USES} PRIVATE ${arg_PRIVATE})
  if(arg_COLD)
    target_compile_options(chicane_${name} PRIVATE -Og)
  endif()
  if(CHICANE_BROWSER)
    target_precompile_headers(chicane_${name} REUSE_FROM chicane_headers)
  endif()
endfunction()

# chicane_embed(<target> <name> <file>...)
#
# Compiles text files into <target>. "embedded/<name>.inc" then holds an initialiser
# {"stem", "text"} for each file.
function(chicane_embed target name)
  set(entries "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file STEM stem)
    file(READ ${file} text)
    string(APPEND entries "{\"${stem}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  endforeach()
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.inc)
  file(WRITE ${output}.new "${entries}")
  file(COPY_FILE ${output}.new ${output} ONLY_IF_DIFFERENT)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
