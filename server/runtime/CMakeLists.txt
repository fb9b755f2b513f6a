chicane_library(runtime
  SOURCES hosted_room.cpp network_thread.cpp room_manager.cpp room_thread.cpp
  USES chicane_connections chicane_http chicane_network chicane_server_base PRIVATE spdlog::spdlog)
