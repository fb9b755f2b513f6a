target_sources(chicane_services PRIVATE access_mirror.cpp access_tables.cpp audiences.cpp
  ban_changes.cpp changes.cpp directory_rows.cpp directory_tables.cpp enrolment.cpp
  hosted_boards.cpp imports.cpp leaderboard_file.cpp league_rows.cpp league_tables.cpp
  lock_changes.cpp made_rooms.cpp names.cpp postgres.cpp queries.cpp schema.cpp session_tables.cpp
  sqlite.cpp store.cpp traces.cpp)
