chicane_library(server_io
  SOURCES event_loop.cpp udp_socket.cpp
  USES chicane_udp PRIVATE Boost::headers chicane_network)
