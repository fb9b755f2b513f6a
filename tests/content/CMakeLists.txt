chicane_test(content REAL_DATA
  SOURCES csv_test.cpp text_test.cpp toml_table_test.cpp track_design_test.cpp track_survey_test.cpp
  USES chicane_toml chicane_tracks)
chicane_test(content_commands SOURCES commands_test.cpp saved_forms_test.cpp
  USES chicane_test_process)
add_dependencies(test_content_commands chicane chicane-server)
