chicane_library(driver
  SOURCES being_lapped.cpp defence.cpp driver.cpp following.cpp form.cpp handling.cpp lines.cpp
    mirrors.cpp overtaking.cpp pedals.cpp plan.cpp practice.cpp practice_run.cpp racecraft.cpp
    recovery.cpp rival.cpp situation.cpp skill.cpp smooth_line.cpp speed_profile.cpp steering.cpp
    traffic.cpp
  USES chicane_world)
