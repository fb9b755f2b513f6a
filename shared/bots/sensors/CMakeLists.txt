chicane_library(sensors
  SOURCES bearings.cpp nearby_cars.cpp pit_way.cpp range_finders.cpp ray_casting.cpp
    road_ahead.cpp road_edges.cpp
  USES chicane_world)
if(NOT TARGET chicane_narrow_lanes)
  target_compile_definitions(chicane_sensors PRIVATE CHICANE_SCALAR_LANES)
endif()

# Rays are also cast with each of the wider vectors that the simulation has.
foreach(lanes avx2_lanes avx512_lanes)
  if(TARGET chicane_${lanes})
    add_library(chicane_${lanes}_rays OBJECT ray_casting.cpp)
    target_link_libraries(chicane_${lanes}_rays PRIVATE chicane_track)
    target_compile_options(chicane_${lanes}_rays PRIVATE
      $<TARGET_PROPERTY:chicane_${lanes},COMPILE_OPTIONS>)
    target_sources(chicane_sensors PRIVATE $<TARGET_OBJECTS:chicane_${lanes}_rays>)
  endif()
endforeach()
