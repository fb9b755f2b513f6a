chicane_test(agones
  SOURCES allocation_test.cpp assignment_test.cpp drain_test.cpp folder_lock_test.cpp
          health_test.cpp retirement_test.cpp
  USES chicane_services chicane_test_process chicane_test_simulation)
set_target_properties(test_agones PROPERTIES UNITY_BUILD ON)

set(python ${PROJECT_BINARY_DIR}/python/bin/python)
chicane_script_test(agones_real_data NEEDS ${python}
  COMMAND sh -c "test -d \"$CHICANE_AGONES_SCHEMAS\" || exit ${skipped} && exec \"$@\"" sh
          ${python} -B -m pytest --quiet .)
set_property(TEST agones_real_data PROPERTY ENVIRONMENT CHICANE_BUILD=${PROJECT_BINARY_DIR}
  CHICANE_AGONES_SCHEMAS=${CHICANE_REAL_DATA}/agones PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/fleet)
