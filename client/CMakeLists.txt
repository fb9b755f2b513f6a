add_subdirectory(lockstep)
add_subdirectory(join)
add_subdirectory(capi)

if(CHICANE_PROGRAMS)
  add_subdirectory(scr)
  add_subdirectory(cli)
  # A parent project gets the page's targets only if it asks for them.
  if(CHICANE_WEB OR PROJECT_IS_TOP_LEVEL)
    add_subdirectory(web)
  endif()
endif()
