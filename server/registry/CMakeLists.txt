chicane_library(registry COLD SOURCES room_registry.cpp
  USES chicane_room PRIVATE chicane_car_id chicane_track_codec)
