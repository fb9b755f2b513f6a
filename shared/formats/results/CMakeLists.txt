chicane_library(results SOURCES results.cpp
  USES chicane_replay PRIVATE chicane_content_id)

chicane_library(results_text COLD SOURCES results_text.cpp
  USES chicane_results PRIVATE nlohmann_json::nlohmann_json)
