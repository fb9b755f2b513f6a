chicane_library(http COLD
  SOURCES connection.cpp http_server.cpp message.cpp request_filter.cpp request_head.cpp router.cpp
    site.cpp
  USES chicane_metrics chicane_udp nlohmann_json::nlohmann_json
  PRIVATE Boost::headers chicane_crypto chicane_network chicane_server_base chicane_text
    chicane_url)

# Every input of a browser passes through it, so it is not COLD.
chicane_library(streams SOURCES streams.cpp
  USES chicane_http chicane_server_io PRIVATE Boost::headers chicane_network chicane_server_base)
