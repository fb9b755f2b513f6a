chicane_library(sensors SOURCES bearings.cpp nearby_cars.cpp range_finders.cpp road_ahead.cpp
  USES chicane_world)
