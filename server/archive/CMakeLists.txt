target_sources(chicane_services PRIVATE archive.cpp archive_files.cpp archive_names.cpp recovery.cpp
  replay_stream.cpp results_folder.cpp retention.cpp session_index.cpp)
