chicane_library(api COLD
  SOURCES admin_routes.cpp archive_routes.cpp leaderboard_routes.cpp member_authenticator.cpp
    monitoring_routes.cpp room_routes.cpp standard_routes.cpp standing_json.cpp
  USES chicane_admin
  PRIVATE chicane_database chicane_results_text chicane_text)
chicane_embed(chicane_api openapi ${PROJECT_SOURCE_DIR}/docs/openapi.yaml)
target_compile_definitions(chicane_api PRIVATE CHICANE_VERSION="${PROJECT_VERSION}")
