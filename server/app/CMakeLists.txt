target_sources(chicane_services PRIVATE console.cpp data_pool.cpp deliver.cpp directory_setup.cpp
  folder_lock.cpp league_reporter.cpp network_parts.cpp reload.cpp resumption.cpp room_reporter.cpp
  serve.cpp server_key.cpp server_program.cpp server_setup.cpp shared_access.cpp standings_table.cpp
  storage_parts.cpp)

add_executable(chicane-server main.cpp)
target_link_libraries(chicane-server PRIVATE chicane_services)
