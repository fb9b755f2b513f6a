target_sources(chicane_services PRIVATE entry_rules.cpp inbox.cpp inbox_contents.cpp league.cpp
  league_mirror.cpp league_sharing.cpp league_view.cpp ledger_files.cpp ledger_merge.cpp
  season_config.cpp season_leases.cpp season_news.cpp season_planning.cpp season_recovery.cpp
  shared_league.cpp sharing_file.cpp)
