chicane_test(content REAL_DATA
  SOURCES csv_test.cpp text_test.cpp toml_table_test.cpp track_design_test.cpp track_gps_test.cpp
    track_options_test.cpp track_osm_test.cpp track_outing_test.cpp
    track_survey_test.cpp track_torcs_test.cpp
  USES chicane_files chicane_toml chicane_tracks chicane_xml)
chicane_test(content_commands SOURCES commands_test.cpp saved_forms_test.cpp
  USES chicane_test_process chicane_tracks)
add_dependencies(test_content_commands chicane chicane-server)
