chicane_library(api
  SOURCES admin_routes.cpp archive_routes.cpp leaderboard_routes.cpp member_authenticator.cpp
    monitoring_routes.cpp room_routes.cpp standing_json.cpp
  USES chicane_admin
  PRIVATE chicane_car_id chicane_results_text chicane_text)
target_compile_definitions(chicane_api PRIVATE CHICANE_VERSION="${PROJECT_VERSION}")
