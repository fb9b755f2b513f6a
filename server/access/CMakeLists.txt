target_sources(chicane_rooms PRIVATE known_locks.cpp viewer.cpp)
target_sources(chicane_services PRIVATE ban_file.cpp ban_record.cpp room_locks.cpp shared_bans.cpp)
