chicane_library(driver
  SOURCES driver.cpp following.cpp handling.cpp overtaking.cpp pedals.cpp plan.cpp racecraft.cpp
    recovery.cpp rival.cpp situation.cpp skill.cpp smooth_line.cpp speed_profile.cpp
    steering.cpp traffic.cpp
  USES chicane_world)
