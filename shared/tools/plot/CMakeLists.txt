chicane_library(plot SOURCES axis.cpp chart.cpp svg.cpp thinning.cpp track_map.cpp
  USES chicane_track)
