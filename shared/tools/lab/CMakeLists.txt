chicane_library(lab
  SOURCES
    air.cpp chassis.cpp clock.cpp contact.cpp frame_rate.cpp fuel_and_wear.cpp handling.cpp
    integrator.cpp lab.cpp low_speed.cpp optimiser.cpp pit_loss.cpp rain.cpp real_car.cpp rig.cpp
    stint.cpp test_roads.cpp textbook_tyre.cpp tyres.cpp wall_search.cpp walled_corner.cpp
  USES chicane_driver chicane_plot chicane_race chicane_world
  PRIVATE chicane_cars chicane_time)
chicane_embed(chicane_lab lab_cars av21.toml)
