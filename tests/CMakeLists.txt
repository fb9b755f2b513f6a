if(CHICANE_CORE_ONLY)
  add_subdirectory(matrix)
  return()
endif()

find_package(doctest REQUIRED)

add_subdirectory(support)

# A test that lacks something from outside the repository ends with this status, unless it failed.
set(skipped 77)

# chicane_test(<name> [REAL_DATA] SOURCES <file>... USES <target>...)
#
# Declares the doctest program test_<name>. Tests are not optimised, which halves their build; the
# code under test is. With REAL_DATA, the cases marked `needs_real_data()` are a test of their
# own, <name>_real_data, so that only they are reported as skipped.
function(chicane_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg REAL_DATA "" "SOURCES;USES")
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE chicane_test_main ${arg_USES})
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  set(tests ${name})
  if(arg_REAL_DATA)
    add_test(NAME ${name} COMMAND test_${name} --test-suite-exclude=real-data)
    add_test(NAME ${name}_real_data COMMAND test_${name} --test-suite=real-data)
    list(APPEND tests ${name}_real_data)
  else()
    add_test(NAME ${name} COMMAND test_${name})
  endif()
  set_tests_properties(${tests} PROPERTIES
    FAIL_REGULAR_EXPRESSION "test cases: +0 " SKIP_RETURN_CODE ${skipped} TIMEOUT 600)
endfunction()

# chicane_script_test(<name> [NEEDS <program>...] COMMAND <word>...)
#
# Runs the command in the current source folder, or is skipped if one of the programs is missing.
# pytest and Playwright end with success when they skip a case, so here that is a failure: such a
# case must be a test of its own.
function(chicane_script_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NEEDS;COMMAND")
  add_test(NAME ${name}
    COMMAND ${PROJECT_SOURCE_DIR}/tests/support/skip_without.sh ${arg_NEEDS} -- ${arg_COMMAND}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    FAIL_REGULAR_EXPRESSION "[0-9] skipped" SKIP_RETURN_CODE ${skipped})
endfunction()

# chicane_pytest(<name> [NEEDS <program>...])
#
# Runs pytest on the current folder, against this build's programs and library. `./run test` makes
# the environment in build/python.
function(chicane_pytest name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" NEEDS)
  set(python ${PROJECT_BINARY_DIR}/python/bin/python)
  chicane_script_test(${name} NEEDS ${python} ${arg_NEEDS} COMMAND ${python} -B -m pytest --quiet .)
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT CHICANE_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_ITEM folders support)
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
