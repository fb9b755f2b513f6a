target_sources(chicane_services PRIVATE addresses.cpp directory.cpp directory_cache.cpp
  directory_writer.cpp room_finder.cpp room_summaries.cpp server_id.cpp)

# Every input of a browser may pass through it, so it is not COLD.
chicane_library(relay SOURCES relay.cpp relay_link.cpp relay_messages.cpp
  USES chicane_http PRIVATE Boost::headers chicane_network chicane_text chicane_url)
target_link_libraries(chicane_services PUBLIC chicane_relay)
