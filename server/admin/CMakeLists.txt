chicane_library(admin COLD SOURCES admin_service.cpp
  USES chicane_archive chicane_command_line chicane_leaderboard chicane_runtime
  PRIVATE chicane_access chicane_folded_name chicane_text spdlog::spdlog)
