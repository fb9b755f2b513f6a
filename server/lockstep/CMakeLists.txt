chicane_library(authority
  SOURCES authority.cpp frame_broadcaster.cpp input_queue.cpp state_history.cpp
  USES chicane_driver chicane_net)
