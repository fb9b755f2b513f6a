# What reads a world in order to drive in it. None of it is part of a physics revision.
add_subdirectory(driver)
add_subdirectory(sensors)
