target_sources(chicane_services PRIVATE backlog.cpp file_import.cpp leaderboard.cpp live_laps.cpp
  own_rooms.cpp proof.cpp spool.cpp uploads.cpp)
