# What checks and pictures the simulation. No race depends on it.
add_subdirectory(plot)
add_subdirectory(selftest)
if(NOT CHICANE_CORE_ONLY)
  add_subdirectory(lab)
endif()
