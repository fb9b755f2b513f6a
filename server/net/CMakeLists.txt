target_sources(chicane_rooms PRIVATE authenticator.cpp connection_limiter.cpp stream_listener.cpp
  udp_listener.cpp)
