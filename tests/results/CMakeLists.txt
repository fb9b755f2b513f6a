chicane_test(results SOURCES results_test.cpp
  USES chicane_api chicane_durable_files chicane_results_text chicane_test_process
    chicane_test_recordings)
add_dependencies(test_results chicane)
