chicane_library(results SOURCES decisions.cpp results.cpp
  USES chicane_replay PRIVATE chicane_content_id)
chicane_library(results_text COLD SOURCES assetto_corsa.cpp results_parser.cpp results_text.cpp
  USES chicane_results PRIVATE chicane_crypto nlohmann_json::nlohmann_json)
