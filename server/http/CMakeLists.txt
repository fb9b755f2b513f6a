# What a module needs to offer routes. It does no I/O.
chicane_library(router COLD
  SOURCES message.cpp router.cpp
  USES chicane_udp nlohmann_json::nlohmann_json)

chicane_library(http COLD
  SOURCES connection.cpp http_server.cpp request_filter.cpp request_head.cpp site.cpp streams.cpp
  USES chicane_metrics chicane_router
  PRIVATE Boost::headers chicane_network chicane_text chicane_url spdlog::spdlog Threads::Threads)
