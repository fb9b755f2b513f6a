target_sources(chicane_services PRIVATE entry_rules.cpp inbox.cpp league.cpp ledger_files.cpp
  season_config.cpp season_planning.cpp season_recovery.cpp)
