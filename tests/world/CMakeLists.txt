chicane_test(world
  SOURCES
    allocations.cpp conditions_test.cpp fuel_test.cpp random_worlds_test.cpp tyre_wear_test.cpp
    water_test.cpp world_test.cpp
  USES chicane_cars chicane_lab chicane_net chicane_race chicane_tracks)
