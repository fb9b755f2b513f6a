target_sources(chicane_services PRIVATE championship_tables.cpp config_file.cpp endurance_keys.cpp
  endurance_races.cpp flags.cpp load_rooms.cpp new_rooms_table.cpp)
