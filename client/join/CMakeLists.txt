# What every native face of the client needs to join a server.
chicane_library(join SOURCES join_options.cpp server_link.cpp
  USES chicane_content_options chicane_network chicane_udp_client
  PRIVATE chicane_passwords chicane_text)
