chicane_library(championship COLD
  SOURCES ballast.cpp championship_json.cpp grid.cpp ledger.cpp points_table.cpp season.cpp
    session_round.cpp signed_request.cpp statements.cpp
  USES chicane_crypto chicane_results nlohmann_json::nlohmann_json
  PRIVATE chicane_content_id chicane_results_text)
