target_sources(chicane_services PRIVATE config_file.cpp flags.cpp load_rooms.cpp)
