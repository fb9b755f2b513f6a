target_sources(chicane_services PRIVATE ban_file.cpp room_locks.cpp)
