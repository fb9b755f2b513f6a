add_executable(chicane-server
  console.cpp main.cpp reload.cpp room_reporter.cpp serve.cpp server_key.cpp server_setup.cpp
  standings_table.cpp)
target_link_libraries(chicane-server PRIVATE
  chicane_access chicane_api chicane_cold chicane_config chicane_durable_files chicane_logging
  chicane_passwords chicane_selftest chicane_text spdlog::spdlog)
