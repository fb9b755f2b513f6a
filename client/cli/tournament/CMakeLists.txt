chicane_library(tournament COLD
  SOURCES child_process.cpp entrant_command.cpp race_server.cpp tournament.cpp tournament_file.cpp
    tournament_race.cpp tournament_table.cpp
  PRIVATE chicane_championship chicane_codecs chicane_command_line chicane_content_options
    chicane_files chicane_folded_name chicane_http_client chicane_network chicane_replay_file
    chicane_toml)
