chicane_library(track
  SOURCES
    ground.cpp
    pit_fit.cpp
    pit_lane.cpp
    pit_site.cpp
    pit_survey.cpp
    point_mass.cpp
    ribbon.cpp
    track.cpp
  USES chicane_math)
