chicane_library(race
  SOURCES
    classification.cpp
    endurance_options.cpp
    episode.cpp
    flags.cpp
    heat.cpp
    lap_timer.cpp
    logbook.cpp
    marshal.cpp
    race.cpp
    race_settings.cpp
    rules_codec.cpp
    shortcut_watch.cpp
    time_to_go.cpp
    time_trial.cpp
    touch.cpp
  USES chicane_world)
