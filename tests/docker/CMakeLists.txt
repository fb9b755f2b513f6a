# Compose reads the files without a Docker engine. `./run test` puts it in build/compose if it can.
find_program(compose docker-compose NO_CACHE NO_DEFAULT_PATH
  PATHS ${PROJECT_BINARY_DIR}/compose/bin /usr/libexec/docker/cli-plugins)
if(NOT compose)
  set(compose ${PROJECT_BINARY_DIR}/compose/bin/docker-compose)
endif()

chicane_pytest(compose NEEDS ${compose})
set_property(TEST compose APPEND PROPERTY ENVIRONMENT CHICANE_COMPOSE=${compose})
