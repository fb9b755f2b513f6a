find_package(OpenSSL REQUIRED)

chicane_library(test_wire
  SOURCES reserved_port.cpp tls_proxy.cpp wire.cpp
  USES chicane_test_process PRIVATE OpenSSL::SSL)
target_compile_options(chicane_test_wire PRIVATE -O0)

chicane_test(http
  SOURCES conformance_test.cpp http_test.cpp logging_test.cpp proxy_test.cpp stream_test.cpp
  USES chicane_services chicane_http_client chicane_server_base chicane_network chicane_test_wire
       chicane_url spdlog::spdlog)
