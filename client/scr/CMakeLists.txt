# The SCR gateway, without its sockets.
chicane_library(scr
  SOURCES controls.cpp instruments.cpp local_race.cpp port.cpp protocol.cpp remote_car.cpp
    unfinished.cpp
  USES chicane_driver chicane_lockstep chicane_replay_file chicane_sensors
  PRIVATE chicane_text)

chicane_library(scr_sockets SOURCES gateway.cpp remote_team.cpp USES chicane_join chicane_scr)
