chicane_library(registry COLD SOURCES room_registry.cpp
  USES chicane_room PRIVATE chicane_content_id chicane_codecs)
