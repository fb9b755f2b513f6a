chicane_library(lab
  SOURCES
    air.cpp chassis.cpp clock.cpp contact.cpp frame_rate.cpp handling.cpp integrator.cpp lab.cpp
    low_speed.cpp optimiser.cpp real_car.cpp rig.cpp test_roads.cpp textbook_tyre.cpp tyres.cpp
    wall_search.cpp walled_corner.cpp
  USES chicane_plot chicane_world
  PRIVATE chicane_cars chicane_time)
chicane_embed(chicane_lab lab_cars av21.toml)
