chicane_test(league
  SOURCES decisions_test.cpp leases_test.cpp ledger_test.cpp merge_test.cpp points_test.cpp
  USES chicane_championship chicane_replay_file chicane_results_text chicane_services)
