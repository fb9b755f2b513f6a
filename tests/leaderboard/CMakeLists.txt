file(GLOB debian_postgres /usr/lib/postgresql/*/bin)
find_program(CHICANE_INITDB initdb HINTS ${debian_postgres})

chicane_library(test_databases SOURCES databases.cpp USES chicane_services chicane_test_process)
target_compile_definitions(chicane_test_databases PRIVATE CHICANE_INITDB="${CHICANE_INITDB}")
target_compile_options(chicane_test_databases PRIVATE -O0)

chicane_test(leaderboard
  SOURCES commands_test.cpp drivers_test.cpp enrolment_test.cpp import_test.cpp
    leaderboard_test.cpp outage_test.cpp privacy_test.cpp shared_bans_test.cpp store_test.cpp
  USES chicane_http chicane_services chicane_test_databases chicane_test_recordings
    spdlog::spdlog)
add_dependencies(test_leaderboard chicane)
