target_sources(chicane_services PRIVATE archive.cpp archive_files.cpp archive_names.cpp
  checkpoint_file.cpp notes_file.cpp recovery.cpp reopening.cpp replay_stream.cpp results_folder.cpp
  retention.cpp session_index.cpp)
