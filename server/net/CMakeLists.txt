chicane_library(connections
  SOURCES authenticator.cpp connection_limiter.cpp stream_listener.cpp udp_listener.cpp
  USES chicane_registry chicane_udp)
