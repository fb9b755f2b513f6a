chicane_library(plot SOURCES axis.cpp chart.cpp lap_sheet.cpp svg.cpp thinning.cpp track_map.cpp
  USES chicane_track)
