# The frozen simulation. What a released physics revision computes never changes by a bit.
add_subdirectory(math)
add_subdirectory(track)
add_subdirectory(vehicle)
add_subdirectory(world)
