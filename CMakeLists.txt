cmake_minimum_required(VERSION 3.25)
project(Chicane VERSION 1.1.0 LANGUAGES CXX DESCRIPTION "Deterministic multiplayer racing server")

# Inside another project, the defaults give the C library and nothing else. See docs/install.md.
include(CMakeDependentOption)
option(CHICANE_PROGRAMS "Build the programs as well as the C library" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CHICANE_WEB "Build the browser client with the target all"
  ${PROJECT_IS_TOP_LEVEL} CHICANE_PROGRAMS OFF)
cmake_dependent_option(CHICANE_TESTS "Build the tests and the benchmark"
  ${PROJECT_IS_TOP_LEVEL} CHICANE_PROGRAMS OFF)
option(CHICANE_INSTALL "Let cmake --install install Chicane" ${PROJECT_IS_TOP_LEVEL})

# For working on Chicane.
option(CHICANE_WERROR "Treat compiler warnings as errors" OFF)
option(CHICANE_FUZZ "Link the fuzzers with libFuzzer; see the fuzz preset" OFF)
option(CHICANE_CORE_ONLY "Build only the core, which links no system library but C++'s own" OFF)
option(CHICANE_BROWSER "With the core, build the page's module; see the wasm preset" OFF)

include(shared/cmake/compiler.cmake)
if(CHICANE_CORE_ONLY)
  include(shared/cmake/core_dependencies.cmake)
else()
  include(shared/cmake/dependencies.cmake)
endif()
include(shared/cmake/targets.cmake)

add_subdirectory(schemas)
add_subdirectory(shared EXCLUDE_FROM_ALL)  # A part is compiled only for a target that links it.
if(NOT CHICANE_CORE_ONLY)
  if(CHICANE_PROGRAMS)
    add_subdirectory(server)
  endif()
  add_subdirectory(client)
  if(CHICANE_INSTALL)
    include(shared/cmake/install.cmake)
  endif()
elseif(CHICANE_BROWSER)
  add_subdirectory(client/lockstep)
  add_subdirectory(client/web/wasm)
endif()

if(CHICANE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
