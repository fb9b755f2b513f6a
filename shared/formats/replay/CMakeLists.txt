# The core needs no library but FlatBuffers, so that it builds wherever the simulation does.
chicane_library(replay
  SOURCES container.cpp content_cache.cpp driver_ledger.cpp frame_codec.cpp lap_trace.cpp
    player.cpp records.cpp replay.cpp resimulate.cpp session_recorder.cpp
  USES chicane_identity chicane_race
  PRIVATE chicane_codecs chicane_schemas)

if(CHICANE_CORE_ONLY AND NOT CHICANE_BROWSER)
  return()
endif()

# The outer layer: compression, digests, signatures and files.
chicane_library(replay_file
  SOURCES compression.cpp episode_recorder.cpp episode_text.cpp known_content.cpp seal.cpp
    verify.cpp
  USES chicane_content_id chicane_crypto chicane_replay
  PRIVATE chicane_codecs PkgConfig::sodium PkgConfig::zstd)

chicane_library(follower
  SOURCES follower.cpp keyframe.cpp
  USES chicane_replay_file
  PRIVATE chicane_schemas)

# A page has no files.
if(NOT CHICANE_BROWSER)
  target_sources(chicane_replay_file PRIVATE replay_file.cpp replay_writer.cpp)
  target_link_libraries(chicane_replay_file PRIVATE chicane_files)
endif()
