chicane_library(network SOURCES network.cpp USES chicane_base PRIVATE asio::asio)

if(CHICANE_PROGRAMS)
  chicane_library(http_client
    SOURCES curl_library.cpp http_client.cpp
    USES chicane_base
    PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
  target_include_directories(chicane_http_client SYSTEM PRIVATE ${curl_INCLUDE_DIRS})
endif()
