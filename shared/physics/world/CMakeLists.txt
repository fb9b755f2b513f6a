chicane_library(world
  SOURCES
    ../endurance/conditions.cpp
    ../endurance/fuel.cpp
    ../endurance/tyre_wear.cpp
    ../endurance/water.cpp
    ../endurance/weather.cpp
    barrier_contact.cpp
    batch.cpp
    car_contact.cpp
    debris.cpp
    endurance.cpp
    endurance_codec.cpp
    ground_contact.cpp
    hash.cpp
    impact.cpp
    neighbours.cpp
    snapshot.cpp
    spawn.cpp
    step.cpp
    wakes.cpp
    world.cpp
    ../endurance/pit_service.cpp
    ../endurance/pit_stop.cpp
    ../endurance/pit_wall.cpp
    ../endurance/speed_limit.cpp
  USES chicane_vehicle
  PRIVATE chicane_schemas)

# Unrolls the rounds of XXH3, whose keys then become constants.
set_source_files_properties(hash.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fpeel-loops>)
