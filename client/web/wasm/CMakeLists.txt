# chicane.wasm: the client, the player and the verifier, as the page calls them.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(chicane-wasm ${sources})
target_link_libraries(chicane-wasm PRIVATE
  chicane_codecs chicane_content_id chicane_replay_file chicane_lockstep
  chicane_crypto chicane_driver chicane_follower)
target_link_options(chicane-wasm PRIVATE -mexec-model=reactor -Wl,--strip-all)
set_target_properties(chicane-wasm PROPERTIES OUTPUT_NAME chicane.wasm)
