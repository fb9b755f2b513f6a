chicane_library(driver
  SOURCES being_lapped.cpp caution.cpp defence.cpp driver.cpp following.cpp form.cpp handling.cpp
    lines.cpp mirrors.cpp moving_over.cpp outlook.cpp overtaking.cpp pedals.cpp pit_route.cpp
    pitting.cpp plan.cpp practice.cpp practice_run.cpp racecraft.cpp recovery.cpp rival.cpp
    situation.cpp skill.cpp smooth_line.cpp speed_profile.cpp steering.cpp strategist.cpp
    strategy.cpp traffic.cpp
  USES chicane_race)
