chicane_library(network SOURCES network.cpp USES chicane_base PRIVATE asio::asio)

if(CHICANE_PROGRAMS)
  chicane_library(url COLD SOURCES url.cpp USES chicane_base PRIVATE Boost::url chicane_text)
  chicane_library(http_client COLD SOURCES http_client.cpp
    USES chicane_base PRIVATE chicane_text chicane_url PkgConfig::curl)
endif()
