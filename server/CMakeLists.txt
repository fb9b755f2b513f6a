add_subdirectory(base)
add_subdirectory(http)
add_subdirectory(access)
add_subdirectory(archive)
add_subdirectory(log)
add_subdirectory(metrics)
add_subdirectory(copies)
add_subdirectory(store)
add_subdirectory(leaderboard)

# The rooms and the lockstep authority: no I/O, and no key.
chicane_library(room
  SOURCES lockstep/authority.cpp lockstep/feed.cpp lockstep/history.cpp lockstep/input_queue.cpp
          room/attendance.cpp room/line_up.cpp room/race_session.cpp room/room.cpp
          room/room_members.cpp room/room_settings.cpp room/starter.cpp room/trial.cpp
          room/trial_session.cpp room/weekend.cpp
  USES chicane_driver chicane_net chicane_results chicane_time
  PRIVATE chicane_car_codec chicane_folded_name chicane_track_codec)

# From datagrams and streams to the rooms, still with no I/O.
chicane_library(front
  SOURCES net/doorman.cpp net/front.cpp net/gate.cpp net/stream_listener.cpp net/udp_listener.cpp
  USES chicane_room chicane_udp)

chicane_library(config
  SOURCES config/config_file.cpp config/flags.cpp config/load_rooms.cpp
  USES chicane_content_options chicane_front
  PRIVATE chicane_files chicane_passwords chicane_text)

# The threads, the sockets and the routes.
add_executable(chicane-server
  api/admin_desk.cpp api/admin_routes.cpp api/monitoring_routes.cpp api/room_routes.cpp
  api/standing_json.cpp
  host/ban_file.cpp host/hall.cpp host/note_log.cpp host/rooms.cpp host/switchboard.cpp
  shell/console.cpp shell/hosting.cpp shell/main.cpp shell/reporter.cpp shell/serve.cpp
  shell/server_key.cpp shell/standings_table.cpp)
target_compile_definitions(chicane-server PRIVATE CHICANE_VERSION="${PROJECT_VERSION}")
target_link_libraries(chicane-server PRIVATE
  chicane_archive_routes chicane_config chicane_durable_files chicane_folded_name chicane_http
  chicane_leaderboard chicane_logging chicane_metrics chicane_network chicane_passwords
  chicane_replay_file chicane_selftest chicane_store chicane_text chicane_worker spdlog::spdlog)
