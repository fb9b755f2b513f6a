target_sources(chicane_services PRIVATE championship_tables.cpp config_file.cpp flags.cpp
  load_rooms.cpp)
