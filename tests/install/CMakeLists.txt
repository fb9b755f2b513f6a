# The ways of installing that take seconds. `./run from-git` tests those that compile afresh.
if(NOT CHICANE_INSTALL OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(needed_for_deb dpkg-shlibdeps)
foreach(way IN ITEMS deb dependencies prefix)
  chicane_script_test(install_${way} NEEDS ${needed_for_${way}}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run ${PROJECT_BINARY_DIR} ${way})
  # A program that links a sanitized library needs the sanitizer too.
  set_tests_properties(install_${way} PROPERTIES
    ENVIRONMENT "LDFLAGS=${CMAKE_CXX_FLAGS}" TIMEOUT 600)
endforeach()
