# Real programs and real sockets, on loopback. These are several programs so that ctest can overlap
# their waiting.
chicane_library(test_hosting SOURCES hosting.cpp USES chicane_test_process)
target_compile_options(chicane_test_hosting PRIVATE -O0)
add_dependencies(chicane_test_hosting chicane chicane-server)

chicane_test(e2e_stepped REAL_DATA SOURCES stepped_test.cpp
  USES chicane_replay_file chicane_test_hosting)
chicane_test(e2e_realtime SOURCES realtime_test.cpp USES chicane_test_hosting)
chicane_test(e2e_errors SOURCES config_test.cpp errors_test.cpp
  USES chicane_cars chicane_network chicane_rooms chicane_test_hosting chicane_tracks)
chicane_test(e2e_security SOURCES security_test.cpp
  USES chicane_crypto chicane_network chicane_test_hosting)
chicane_test(e2e_league SOURCES league_test.cpp
  USES chicane_http_client chicane_test_databases chicane_test_hosting)
chicane_test(e2e_race_control SOURCES race_control_test.cpp
  USES chicane_http_client chicane_test_hosting)
chicane_test(e2e_reload SOURCES reload_test.cpp USES chicane_http_client chicane_test_hosting)

add_custom_target(e2e_tests
  DEPENDS test_e2e_errors test_e2e_league test_e2e_race_control test_e2e_realtime test_e2e_reload
    test_e2e_security test_e2e_stepped)
