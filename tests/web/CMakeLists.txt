if(NOT CHICANE_WEB)
  return()
endif()

chicane_npm_install(packages)
add_custom_target(web_test_packages ALL DEPENDS ${packages})

chicane_script_test(web COMMAND node_modules/.bin/playwright test --project tests)
set_tests_properties(web PROPERTIES
  ENVIRONMENT CHICANE_BUILD=${PROJECT_BINARY_DIR} PROCESSORS 2 TIMEOUT 1200)
