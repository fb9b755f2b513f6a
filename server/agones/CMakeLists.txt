target_sources(chicane_services PRIVATE allocation.cpp assignment.cpp game_server.cpp
  health_reporter.cpp lifecycle.cpp retirement.cpp room_counter.cpp sidecar.cpp)
