target_sources(chicane_server_base PRIVATE logging.cpp)
