chicane_library(config COLD
  SOURCES config_file.cpp flags.cpp load_rooms.cpp
  USES chicane_connections chicane_content_options
  PRIVATE chicane_files chicane_passwords chicane_text)
