target_sources(chicane_services PRIVATE admin_relay.cpp admin_routes.cpp archive_routes.cpp
  broadcast_routes.cpp catalogue_routes.cpp fleet_drivers.cpp inbox_routes.cpp
  leaderboard_routes.cpp league_routes.cpp member_authenticator.cpp monitoring_routes.cpp
  new_room_routes.cpp report_relay.cpp room_json.cpp room_list_route.cpp room_relay.cpp
  room_routes.cpp standard_routes.cpp standing_json.cpp)
chicane_embed(chicane_services openapi ${PROJECT_SOURCE_DIR}/docs/openapi.yaml)
target_compile_definitions(chicane_services PRIVATE CHICANE_VERSION="${PROJECT_VERSION}")
