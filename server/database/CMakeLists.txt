chicane_library(database COLD
  SOURCES audiences.cpp changes.cpp hosted_boards.cpp names.cpp postgres.cpp queries.cpp
    schema.cpp sqlite.cpp store.cpp traces.cpp
  USES chicane_copy_detection chicane_replay
  PRIVATE chicane_crypto chicane_folded_name PkgConfig::pq PkgConfig::sqlite)
