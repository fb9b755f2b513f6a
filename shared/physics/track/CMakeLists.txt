chicane_library(track SOURCES ground.cpp ribbon.cpp track.cpp USES chicane_math)
