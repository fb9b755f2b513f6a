chicane_test(flags
  SOURCES circuit.cpp flags_test.cpp penalties_test.cpp results_test.cpp ../world/allocations.cpp
  USES chicane_services chicane_results_text chicane_test_recordings)
