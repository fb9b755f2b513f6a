# The codecs need no library but FlatBuffers, so that they build wherever the simulation does.
chicane_library(codecs SOURCES canonical/car_codec.cpp canonical/track_codec.cpp
  USES chicane_track chicane_vehicle PRIVATE chicane_schemas)

if(CHICANE_CORE_ONLY AND NOT CHICANE_BROWSER)
  return()
endif()

chicane_library(content_id SOURCES canonical/content_id.cpp name_likeness.cpp
  USES chicane_identity PRIVATE chicane_codecs PkgConfig::sodium)

if(CHICANE_BROWSER)
  return()
endif()

chicane_library(cars COLD
  SOURCES cars/car_file.cpp cars/car_table.cpp cars/load_car.cpp
    cars/tir_conversion.cpp cars/tir_file.cpp cars/tir_properties.cpp cars/tir_shape_fit.cpp
    cars/tir_units.cpp cars/tir_unread.cpp
  USES chicane_codecs chicane_content_id PRIVATE chicane_files chicane_toml)
file(GLOB builtin_cars CONFIGURE_DEPENDS cars/builtin/*.toml)
chicane_embed(chicane_cars cars ${builtin_cars})

chicane_library(tracks
  SOURCES tracks/adjustments.cpp tracks/bounds.cpp tracks/centre_line.cpp tracks/closure.cpp
    tracks/corner_easing.cpp tracks/csv_track.cpp tracks/curve.cpp tracks/foreign_files.cpp
    tracks/lay_track.cpp tracks/load_track.cpp tracks/nearby_roads.cpp tracks/profile.cpp
    tracks/pit_placement.cpp tracks/repeated_lap.cpp
    tracks/roadside.cpp tracks/sections.cpp tracks/survey.cpp tracks/toml_track.cpp
    tracks/track_source.cpp tracks/maps/circuits.cpp tracks/maps/csv_map.cpp tracks/maps/edges.cpp
    tracks/maps/geojson_map.cpp tracks/maps/gps_noise.cpp tracks/maps/gpx_map.cpp
    tracks/maps/kml_map.cpp tracks/maps/lap_gates.cpp tracks/maps/lap_search.cpp
    tracks/maps/lap_shapes.cpp tracks/maps/log_layouts.cpp tracks/maps/sparse_laps.cpp
    tracks/maps/trace_passes.cpp
    tracks/maps/map_laps.cpp tracks/maps/map_track.cpp tracks/maps/osm_map.cpp
    tracks/maps/osm_tags.cpp tracks/maps/outing.cpp tracks/maps/projection.cpp
    tracks/maps/road_graph.cpp tracks/maps/start_line.cpp tracks/maps/xml_points.cpp
    tracks/torcs/params.cpp tracks/torcs/segments.cpp tracks/torcs/sides.cpp
    tracks/torcs/surfaces.cpp tracks/torcs/torcs_track.cpp
  USES chicane_codecs chicane_content_id
  PRIVATE chicane_files chicane_toml chicane_xml nlohmann_json::nlohmann_json)
target_compile_options(chicane_tracks PRIVATE -O1)  # It runs in no tick, but it does compute.
file(GLOB builtin_tracks CONFIGURE_DEPENDS tracks/builtin/*.toml)
chicane_embed(chicane_tracks tracks ${builtin_tracks})
