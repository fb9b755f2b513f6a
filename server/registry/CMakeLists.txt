target_sources(chicane_rooms PRIVATE room_registry.cpp)
