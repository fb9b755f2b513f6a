# What both programs need at their edge: flags and output.
chicane_library(command_line COLD
  SOURCES command_line.cpp output.cpp
  USES chicane_files chicane_math nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11)
target_compile_definitions(chicane_command_line PRIVATE CHICANE_VERSION="${PROJECT_VERSION}")

chicane_library(content_options COLD SOURCES content_options.cpp endurance_text.cpp
  USES chicane_cars chicane_command_line chicane_tracks chicane_race PRIVATE chicane_replay_file)

chicane_library(passwords COLD SOURCES passwords.cpp USES chicane_base PRIVATE chicane_text)
