target_sources(chicane_rooms PRIVATE authority.cpp frame_broadcaster.cpp input_queue.cpp
  state_history.cpp)
