chicane_test(routing
  SOURCES directory_cache_test.cpp redirect_test.cpp relay_test.cpp
  USES chicane_codecs chicane_network chicane_services chicane_test_simulation)
