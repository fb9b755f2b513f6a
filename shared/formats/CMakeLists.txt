# What is kept in files. Every later release must open what a released version wrote.
add_subdirectory(content)
add_subdirectory(replay)
if(NOT CHICANE_CORE_ONLY)
  add_subdirectory(results)
  add_subdirectory(league)
endif()
