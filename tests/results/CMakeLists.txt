chicane_test(results SOURCES results_test.cpp sharing_test.cpp
  USES chicane_services chicane_server_base chicane_results_text chicane_test_process
    chicane_test_recordings)
add_dependencies(test_results chicane)
