chicane_library(room
  SOURCES admission.cpp client_handler.cpp line_up.cpp membership.cpp programme.cpp
    race_session.cpp room.cpp room_settings.cpp room_state.cpp roster_sender.cpp
    session_scheduler.cpp start_scheduler.cpp tick_scheduler.cpp trial.cpp trial_session.cpp
  USES chicane_authority chicane_results chicane_time
  PRIVATE chicane_codecs chicane_server_base)
