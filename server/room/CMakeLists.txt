target_sources(chicane_rooms PRIVATE admission.cpp chat.cpp client_handler.cpp line_up.cpp
  membership.cpp note_taker.cpp programme.cpp race_control.cpp race_session.cpp race_setup.cpp
  room.cpp room_settings.cpp room_state.cpp roster_sender.cpp session_scheduler.cpp
  start_scheduler.cpp stewarding.cpp tick_scheduler.cpp trial.cpp trial_session.cpp)
