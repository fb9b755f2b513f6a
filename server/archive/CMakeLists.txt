target_sources(chicane_services PRIVATE archive.cpp archive_files.cpp archive_names.cpp
  checkpoint_file.cpp notes_file.cpp recovery.cpp reopening.cpp replay_stream.cpp
  results_catalogue.cpp results_folder.cpp results_listing.cpp retention.cpp session_index.cpp
  weekend.cpp)
