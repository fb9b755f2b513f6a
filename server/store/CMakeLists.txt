chicane_library(store
  SOURCES audiences.cpp changes.cpp names.cpp postgres.cpp queries.cpp schema.cpp sqlite.cpp
    store.cpp traces.cpp
  USES chicane_copies chicane_replay
  PRIVATE chicane_folded_name PkgConfig::pq PkgConfig::sqlite)
