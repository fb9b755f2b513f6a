chicane_library(access COLD SOURCES ban_file.cpp room_locks.cpp
  USES chicane_udp
  PRIVATE chicane_durable_files chicane_network chicane_text nlohmann_json::nlohmann_json)
