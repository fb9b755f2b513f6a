target_sources(chicane_services PRIVATE audiences.cpp changes.cpp hosted_boards.cpp names.cpp
  postgres.cpp queries.cpp schema.cpp sqlite.cpp store.cpp traces.cpp)
