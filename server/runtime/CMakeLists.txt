target_sources(chicane_rooms PRIVATE hosted_room.cpp network_thread.cpp room_manager.cpp
  room_thread.cpp)
