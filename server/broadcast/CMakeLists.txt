target_sources(chicane_services PRIVATE broadcasts.cpp piece_cutter.cpp session_broadcast.cpp
  session_feed.cpp)
target_link_libraries(chicane_services PUBLIC chicane_follower)
