add_executable(chicane-load main.cpp server_reading.cpp teams.cpp udp_links.cpp websocket_links.cpp)
target_link_libraries(chicane-load PRIVATE
  Boost::headers chicane_content_options chicane_driver chicane_http_client chicane_net
  chicane_network chicane_test_process chicane_udp)
add_dependencies(chicane-load chicane-server)

# Only that it works: the figures need a quiet machine. From 32 clients on, the server reads once
# a tick.
add_test(NAME load COMMAND chicane-load --rooms 2 --cars 16 --seconds 1)
set_tests_properties(load PROPERTIES TIMEOUT 120)
