chicane_library(access SOURCES member_check.cpp room_locks.cpp
  USES chicane_router chicane_secret
  PRIVATE chicane_durable_files)
