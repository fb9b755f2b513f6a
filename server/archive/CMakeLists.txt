target_sources(chicane_services PRIVATE archive.cpp archive_files.cpp archive_names.cpp
  checkpoint_file.cpp folder_catalogue.cpp notes_file.cpp recovery.cpp reopening.cpp
  replay_stream.cpp results_catalogue.cpp results_folder.cpp results_listing.cpp retention.cpp
  session_files.cpp session_index.cpp weekend.cpp sharing/decision_follower.cpp
  sharing/fingerprint.cpp sharing/house_expiry.cpp sharing/session_counts.cpp
  sharing/session_courier.cpp sharing/session_parcel.cpp sharing/session_pieces.cpp
  sharing/session_queries.cpp sharing/session_rows.cpp sharing/session_sharing.cpp
  sharing/session_spool.cpp sharing/shared_amendment.cpp sharing/shared_catalogue.cpp)
