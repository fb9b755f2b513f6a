chicane_library(time SOURCES interpolation.cpp USES chicane_world)
